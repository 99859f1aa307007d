extends "test_case.gd"
## For the benchmark: the microseconds that one call takes, in each of several rounds.


func _run(_input: Variant) -> Variant:
	tension.set_tension(3)
	tension.set_player({ "health": 40, "max_health": 100 })
	for i in 4:
		tension.bind_source("bound %d" % i, func() -> float: return fmod(tension.time + i, 10.0) / 80.0)
		tension.add_source("decaying %d" % i, 0.1, 1e-7)
	var update := tension.update.bind(1.0 / 60.0)
	var rounds := { "update": _time(update) }
	var lighting := TensionLighting.new()
	root.add_child(lighting)
	await _wait(2.0)
	rounds.lighting = _time(lighting._process.bind(0.0))
	for i in 8:
		var lamp := Node2D.new()
		lamp.position = Vector2(70 * i, 40 * i)
		root.add_child(lamp)
		lighting.add_light(lamp, 0.3, Color.ORANGE, 1.0, 0.5)
	await _wait(2.0)
	rounds.lights = _time(lighting._process.bind(0.0))
	tension.set_mood("underwater", 0.7)
	tension.set_mood("lowHealth", 0.7)
	rounds.moods = _time(update)
	return rounds


func _time(work: Callable) -> Array:
	var rounds := []
	for i in 25:
		var start := Time.get_ticks_usec()
		for call in 20:
			work.call()
		rounds.append((Time.get_ticks_usec() - start) / 20.0)
	return rounds
