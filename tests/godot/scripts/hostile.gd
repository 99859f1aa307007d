extends "test_case.gd"
## Plays scripts whose acts each repeat at their own period, and writes every frame to frames.bin.

var _lighting: TensionLighting
var _lamps := {}


func _run(input: Variant) -> Variant:
	_show_picture()
	var blank := tension.snapshot()
	var frames := FileAccess.open("res://frames.bin", FileAccess.WRITE)
	for script: Dictionary in input.scripts:
		tension.resume()
		tension.load_profile(script.profile)
		tension.restore(blank)
		await _wait(1.2)
		_attach()
		Engine.time_scale = script.speed
		var turns: Array = script.acts.map(func(_act: Dictionary) -> int: return 0)
		for frame in int(input.seconds * input.fps):
			await process_frame
			for i in turns.size():
				var act: Dictionary = script.acts[i]
				if frame / input.fps >= act.start + turns[i] * act.period:
					_perform(act, turns[i], blank)
					turns[i] += 1
			frames.store_buffer((await _frame()).get_data())
		Engine.time_scale = 1.0
		_lighting.free()
	return null


func _attach() -> void:
	_lighting = TensionLighting.new()
	root.add_child(_lighting)
	_lamps = {}


func _slam(level: float) -> void:
	tension.set_baseline(level)
	tension.restore(tension.snapshot().merged({ "value": tension.snapshot().baseline }, true))


func _perform(act: Dictionary, turn: int, blank: Dictionary) -> void:
	var next := func(items: Array) -> Variant: return items[turn % items.size()]
	match act.kind:
		"slam":
			_slam(next.call(act.levels))
		"room":
			tension.set_tension(next.call(act.levels), next.call(["BOSS", "SHOP", "COMBAT"]))
		"anticipate":
			if not tension.anticipation:
				tension.anticipate(next.call([5, 1]), "BOSS", act.bars)
		"cue":
			tension.cue(next.call(act.names))
		"reset":
			tension.restore(blank)
		"profile":
			tension.load_profile(next.call(act.profiles))
		"mood":
			tension.set_mood(act.name, next.call(act.weights))
		"pause":
			tension.call("resume" if tension.paused else "pause")
		"settings":
			var settings: Dictionary = next.call(act.settings)
			for setting: String in settings:
				_lighting.set(setting.to_snake_case(), settings[setting])
		"reattach":
			_slam(next.call(act.levels))
			if act.early:
				_lighting.free()
				_attach()
			_lighting.visible = not act.gap or turn % 2 == 1
		"light":
			_light(act, next.call(act.places), next.call(act.styles))


func _light(act: Dictionary, place: Dictionary, style: Dictionary) -> void:
	var is_new := not _lamps.has(act)
	if is_new:
		_lamps[act] = Node2D.new()
		root.add_child(_lamps[act])
	var lamp: Node2D = _lamps[act]
	if is_new or act.how != "set":
		lamp.position = Vector2(place.x, place.y) * Vector2(root.size)
	if act.how == "focus":
		_lighting.focus = lamp
	elif is_new or act.how == "set":
		_lighting.add_light(lamp, style.radius, Color(style.color), style.intensity, style.flicker)
	elif act.how == "blink":
		lamp.free()
		_lamps.erase(act)
