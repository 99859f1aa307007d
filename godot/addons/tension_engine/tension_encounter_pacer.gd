class_name TensionEncounterPacer
extends RefCounted
## Decides, room by room, between an ordinary fight, a spike and a breather.
##
## With the same seed and settings it decides as the library's EncounterPacer does.

const Checks := preload("internal/checks.gd")
const Data := preload("generated/data.gd")
const DIFFICULTY := { "baseline": "normal", "spike": "hard", "recovery": "easy" }
const BITS := 0xffffffff

## No spike comes before this many rooms.
var min_rooms := 2
## A spike is due after this many rooms.
var due_rooms := 5
## In between, the chance of a spike grows from 0 toward this.
var spike_chance := 0.4
var spike_duration := 15.0
## The stress from which a player gets recovery first.
var recover_at := 0.8
## How many decisions a due spike can be put off for.
var max_postponed := 2
var threat := { "baseline": 1.0, "spike": 1.5, "recovery": 0.4 }

var _state := {
	"version": 1,
	"kind": "EncounterPacer",
	"random": 0x811c9dc5,
	"roomsSinceLastSpike": 0,
	"postponed": 0,
	"justSpiked": false,
}


## [param run_seed] is a whole number or text.
func _init(run_seed: Variant = 1) -> void:
	var text := str(run_seed).to_utf16_buffer()
	for i in range(0, text.size(), 2):
		_state.random = _scramble(_state.random + text.decode_u16(i))


## Call it once for each room, with [code]TensionManager.stress[/code]. Returns the encounter's
## type, difficulty, duration, threat and reward, or nothing if the stress is not from 0 to 1.
func decide_next_encounter(stress := 0.0) -> Dictionary:
	if not Checks.number(stress, "decide_next_encounter: stress", 0.0, 1.0):
		return {}
	var rooms: int = _state.roomsSinceLastSpike
	var type := _choose(rooms, stress >= recover_at)
	var is_spike := type == "spike"
	_state.postponed = _state.postponed + 1 if not is_spike and rooms >= due_rooms else 0
	_state.roomsSinceLastSpike = 0 if is_spike else rooms + 1
	_state.justSpiked = is_spike
	return {
		"type": type,
		"difficulty": DIFFICULTY[type],
		"duration": spike_duration if is_spike else INF,
		"threat": threat[type],
		"reward": type == "recovery",
	}


func snapshot() -> Dictionary:
	return _state.duplicate()


func restore(saved: Dictionary) -> void:
	if Checks.fits(saved, Data.PACER_SCHEMA, "restore: snapshot"):
		_state = saved.duplicate()


func _choose(rooms: int, is_stressed: bool) -> String:
	# Drawn every time, so that one player's stress does not shift the luck of later rooms.
	_state.random = (int(_state.random) + 0x9e3779b9) & BITS
	var roll := _scramble(_state.random) / (BITS + 1.0)
	if rooms >= due_rooms:
		return "recovery" if is_stressed and _state.postponed < max_postponed else "spike"
	if is_stressed or (rooms < min_rooms and _state.justSpiked):
		return "recovery"
	var chance := spike_chance * (rooms - min_rooms) / (due_rooms - min_rooms)
	return "spike" if roll < chance else "baseline"


func _scramble(bits: int) -> int:
	bits &= BITS
	bits = ((bits ^ (bits >> 16)) * 0x21f0aaad) & BITS
	bits = ((bits ^ (bits >> 15)) * 0x735a2d97) & BITS
	return bits ^ (bits >> 15)
