extends "test_case.gd"
## Plays a bank and makes calls at their times. Returns each signal, with its time in the movie.


func _run(input: Variant) -> Variant:
	var signals := []
	var note := func(detail: Variant, signal_name: String) -> void:
		signals.append({ "name": signal_name, "detail": detail, "time": Engine.get_frames_drawn() / input.fps })
	for signal_name: String in ["beat", "bar", "anticipation_landed"]:
		tension.connect(signal_name, note.bind(signal_name))
	if input.has("profile"):
		tension.load_profile(input.profile)
	var music := TensionMusic.new()
	music.bank = input.get("bank", music.bank)
	for call: Array in input.calls:
		while Engine.get_frames_drawn() < call[0] * input.fps:
			await process_frame
		if call[1] == "play":
			root.add_child(music)
		elif call[1] == "time_scale":
			Engine.time_scale = call[2]
		elif call[1] == "end":
			music.free()
		else:
			tension.callv(call[1], call.slice(2))
	await _wait(0.2)
	return signals
