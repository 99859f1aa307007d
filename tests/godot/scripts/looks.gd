extends "test_case.gd"
## Draws each case unlit and then lit, in 2D or 3D, and returns both frames.


func _run(cases: Variant) -> Variant:
	var picture := _show_picture()
	var camera := Camera3D.new()
	var wall := Sprite3D.new()
	wall.texture = picture.texture
	wall.position.z = -0.6
	wall.rotation.y = 0.3
	root.add_child(camera)
	root.add_child(wall)
	var blank := tension.snapshot()
	var results := []
	for each: Dictionary in cases:
		picture.visible = not each.in3d
		tension.load_profile(each.profile)
		tension.restore(blank)
		tension.set_tension(each.level)
		for mood: String in each.moods:
			tension.set_mood(mood, each.moods[mood], 0.0)
		await _wait(1.2)
		var unlit := await _frame()
		var lighting := TensionLighting.new()
		lighting.intensity = each.settings.get("intensity", 1.0)
		lighting.min_brightness = each.settings.get("minBrightness", 0.0)
		root.add_child(lighting)
		var node_at := func(place: Dictionary) -> Node:
			var point := Vector2(place.x, place.y) * Vector2(root.size)
			var node: Node = Node3D.new() if each.in3d else Node2D.new()
			node.set("position", camera.project_position(point, 2.0) if each.in3d else point)
			root.add_child(node)
			return node
		for light: Dictionary in each.lights:
			lighting.add_light(node_at.call(light), light.radius, Color(light.color), light.intensity)
		lighting.focus = node_at.call(each.focus) if each.has("focus") else null
		await _wait(1.5)
		var lit := await _frame()
		var draws := root.get_render_info(Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)
		lighting.free()
		await _frame()
		draws -= root.get_render_info(Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)
		results.append({ "unlit": Marshalls.raw_to_base64(unlit.get_data()), "lit": Marshalls.raw_to_base64(lit.get_data()), "draws": draws })
	return results
