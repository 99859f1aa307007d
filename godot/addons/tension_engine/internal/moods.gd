extends RefCounted
## A profile, and the moods that lie over it. A path is a list of keys into the profile.

const Data := preload("../generated/data.gd")

var profile: Dictionary
## The moods that are on or fading, from the bottom to the top, as a snapshot holds them.
var states: Array[Dictionary] = []


## Reads a number, a colour or a curve of either at a tension value.
static func sample(curve: Variant, value: float) -> Variant:
	if curve is not Array:
		return Color(curve) if curve is String else float(curve)
	var next := 0
	while next < curve.size() - 1 and curve[next][0] <= value:
		next += 1
	var to: Array = curve[next]
	if value >= to[0] or next == 0:
		return sample(to[1], value)
	var from: Array = curve[next - 1]
	return lerp(sample(from[1], value), sample(to[1], value), inverse_lerp(from[0], to[0], value))


## Summed steps fall a hair short, so one that ends that near its goal arrives.
static func approach(from: float, to: float, step: float) -> float:
	return to if absf(to - from) <= step + 1e-12 else from + signf(to - from) * step


static func dig(data: Variant, path: Array) -> Variant:
	for key: String in path:
		if data is not Dictionary:
			return null
		data = data.get(key)
	return data


## Blends what is at a path by the moods' weights. Where it has nothing, [param instead] is read.
func blend(path: Array, value := 0.0, fallback: Variant = null, instead := []) -> Variant:
	var base: Variant = dig(profile, path)
	var result: Variant = sample(fallback if base == null else base, value)
	var start: Variant = result
	var left := 1.0
	var whole := 1.0
	var group := ""
	for i in range(states.size() - 1, -1, -1):
		var mood: Dictionary = profile.moods[states[i].name]
		var own: Variant = dig(mood.get("profile"), path)
		if own == null and base == null and instead:
			own = dig(mood.get("profile"), instead)
		if own == null:
			continue
		# The moods of a group share one whole, so that the base does not show between them.
		if group == "" or mood.get("group", "") != group:
			whole = left
		group = mood.get("group", "")
		var share := minf(left, states[i].weight * whole)
		result += (sample(own, value) - start) * share
		left -= share
	return result


## What is at a path with those moods fully on for which [param flag] is true.
func switched(path: Array, flag := "active") -> Variant:
	var result: Variant = dig(profile, path)
	for state in states:
		var own: Variant = dig(profile.moods[state.name].get("profile"), path)
		if own != null and state[flag]:
			result = _merge(result, own)
	return result


## The product of one of the moods' modifiers. [param neutral] is 1, or white.
func multiplied(path: Array, neutral: Variant = 1.0) -> Variant:
	var product: Variant = neutral
	for state in states:
		var own: Variant = dig(profile.moods[state.name].get("modify"), path)
		if own != null:
			product *= lerp(neutral, sample(own, 0.0), state.weight)
	return product


func added(modifier: String) -> float:
	var sum := 0.0
	for state in states:
		sum += state.weight * profile.moods[state.name].get("modify", {}).get(modifier, 0.0)
	return sum


func find(mood_name: String) -> Dictionary:
	for state in states:
		if state.name == mood_name:
			return state
	return {}


## Sends a mood toward a weight, and the others of its group toward 0 at the same pace.
func aim(mood_name: String, weight: float, fade: float, real_time: bool) -> void:
	var mood: Dictionary = profile.moods[mood_name]
	var seconds: float = fade if fade >= 0.0 else mood.get("fade", 1.0)
	var own := find(mood_name)
	var rivals := states.filter(func(state: Dictionary) -> bool:
		var is_rival: bool = profile.moods[state.name].get("group", "") == mood.get("group")
		return is_rival and weight > 0.0 and state.target > 0.0 and state.name != mood_name
	)
	if not rivals and own.get("target", 0.0) == weight and own.get("fade", seconds) == seconds:
		return
	if not own:
		own = { "name": mood_name, "weight": 0.0, "active": false, "wanted": false }
		states.append(own)
	for state: Dictionary in rivals + [own]:
		var target := weight if state.name == mood_name else 0.0
		state.merge({ "target": target, "fade": seconds, "realTime": real_time }, true)
		state.wanted = _is_on(target, state.wanted)
		state.weight = state.weight if seconds > 0.0 else target
	settle()


## Lets real time or game time pass.
func pass_time(seconds: float, real_time: bool) -> void:
	var moved := false
	for state in states:
		if seconds > 0.0 and state.realTime == real_time and state.weight != state.target:
			state.weight = approach(state.weight, state.target, seconds / state.fade)
			moved = true
	if moved:
		settle()


## Puts the moods in the profile's order, and drops those that are off or that it lacks.
func settle() -> void:
	var kept: Array[Dictionary] = []
	for mood_name: String in profile.moods:
		var state := find(mood_name)
		if state and state.weight + state.target > 0.0:
			state.active = _is_on(state.weight, state.active)
			kept.append(state)
	states = kept


func _is_on(weight: float, was_on: bool) -> bool:
	return weight >= (Data.SWITCH_OFF if was_on else Data.SWITCH_ON) - 1e-9


func _merge(below: Variant, above: Variant) -> Variant:
	if below is not Dictionary or above is not Dictionary:
		return above
	var merged: Dictionary = below.duplicate()
	for key: String in above:
		merged[key] = _merge(merged.get(key), above[key])
	return merged
