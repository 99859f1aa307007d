extends "test_case.gd"
## Makes each script's calls on a manager of its own, and notes what a game would see after each.

const SIGNALS := [
	"room_entered", "cue_fired", "level_changed", "tension_phase_changed", "tension_spiked", "beat", "bar",
	"anticipation_landed", "anticipation_cancelled",
]


func _run(scripts: Variant) -> Variant:
	return scripts.map(_play)


func _play(calls: Array) -> Array:
	var manager := Manager.new()
	var events := []
	var readings := {}
	var seen := []
	for signal_name: String in SIGNALS:
		manager.connect(signal_name, func(detail: Variant = null) -> void: events.append([signal_name, detail]))
	for call: Array in calls:
		var returned: Variant = null
		if call[0] == "bind_source":
			readings[call[1]] = call[2]
			manager.bind_source(call[1], func() -> float: return readings[call[1]], call[3], call[4])
		else:
			returned = manager.callv(call[0], _arguments(call.slice(1)))
		var state := { "returned": returned, "events": events.duplicate(), "moods": {} }
		for field: String in ["time", "value", "target", "stress", "level", "phase", "bpm", "mechanics", "room", "curves", "paused"]:
			state[field] = manager.get(field)
		for mood: String in manager.moods.profile.moods:
			state.moods[mood] = manager.get_mood(mood)
		state.merge({ "beat": manager.metronome.beats, "bar": manager.metronome.bars, "snapshot": manager.snapshot() })
		seen.append(state)
		events.clear()
	manager.free()
	return seen
