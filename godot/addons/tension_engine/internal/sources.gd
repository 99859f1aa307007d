extends RefCounted
## Named amounts from 0 to 1, which decay or are read from the game.

const Checks := preload("checks.gd")
const Data := preload("../generated/data.gd")

var bound: Dictionary[String, Dictionary] = {}
## Each as a snapshot holds it. A spent one stays only if it has a rate of its own to remember.
var decaying: Dictionary[String, Dictionary] = {}


## A negative rate keeps the one that the source has.
func put(source: String, amount: float, rate: float) -> void:
	if rate < 0.0:
		rate = decaying.get(source, {}).get("decayRate", Data.DEFAULT_DECAY_RATE)
	decaying[source] = { "name": source, "amount": clampf(amount, 0.0, 1.0), "decayRate": rate }


## Lets time pass, and returns the sum of what is left, at most 1.
func advance(seconds: float) -> float:
	var sum := 0.0
	for binding: Dictionary in bound.values():
		var read: Callable = binding.read
		if not read.is_valid():
			bound.erase(binding.name)
			continue
		var reading: Variant = read.call()
		if Checks.number(reading, binding.name):
			binding.amount = clampf(inverse_lerp(binding.low, binding.high, reading), 0.0, 1.0)
		sum += binding.amount
	for source: Dictionary in decaying.values():
		source.amount = maxf(0.0, source.amount - source.decayRate * seconds)
		sum += source.amount
		if source.amount == 0.0 and source.decayRate == Data.DEFAULT_DECAY_RATE:
			decaying.erase(source.name)
	return minf(1.0, sum)
