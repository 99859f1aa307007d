extends "test_case.gd"
## Plays the example game's rooms, one for each level. Returns what was in each, and saves a sheet of pictures.


func _run(_input: Variant) -> Variant:
	seed(3)
	var game: Node = load("res://example/main.tscn").instantiate()
	root.add_child(game)
	var sheet := Image.create_empty(3 * root.size.x, 2 * root.size.y, false, Image.FORMAT_RGBA8)
	var seen := []
	for index: int in [0, 1, 2, 4, 6]:
		game.enter_room(index)
		await tension.room_entered
		await process_frame
		var enemies: Node = game.get_node("Spawner")
		# They stand still while the light glides, and the hero stays unhurt.
		enemies.process_mode = Node.PROCESS_MODE_DISABLED
		game.get_node("Hero").position = Vector2(230, 205)
		await _wait(2.6)
		await _add_picture(sheet, seen.size())
		seen.append({ "room": tension.room.type, "level": tension.level, "enemies": enemies.get_child_count() })
	await _wait(0.1)
	var brightest := 0.0
	for frame in 150:
		var image := await _frame()
		if image.get_pixel(600, 300).get_luminance() > brightest:
			brightest = image.get_pixel(600, 300).get_luminance()
			sheet.blit_rect(image, image.get_used_rect(), Vector2i(2, 1) * root.size)
	sheet.save_jpg("res://sheet.jpg", 0.8)
	return seen


func _add_picture(sheet: Image, index: int) -> void:
	var image := await _frame()
	sheet.blit_rect(image, image.get_used_rect(), Vector2i(index % 3, floori(index / 3.0)) * root.size)
