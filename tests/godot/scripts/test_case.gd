extends SceneTree
## Runs [method _run] on input.json, and writes what it returns to output.json.

const Manager := preload("res://addons/tension_engine/tension_manager.gd")

## The autoload.
var tension: Manager


func _initialize() -> void:
	await process_frame
	tension = root.get_node("TensionManager")
	var input: Variant = JSON.parse_string(FileAccess.get_file_as_string("res://input.json"))
	@warning_ignore("redundant_await")
	var output: Variant = await _run(input)
	FileAccess.open("res://output.json", FileAccess.WRITE).store_string(JSON.stringify(output, "", false, true))
	quit()


func _run(_input: Variant) -> Variant:
	return null


## JSON has no NAN.
func _arguments(given: Array) -> Array:
	return given.map(func(argument: Variant) -> Variant: return NAN if argument == null else argument)


func _wait(seconds: float) -> void:
	RenderingServer.render_loop_enabled = false
	await create_timer(seconds, true, false, true).timeout
	RenderingServer.render_loop_enabled = true


## The next frame, as RGBA.
func _frame() -> Image:
	await RenderingServer.frame_post_draw
	var image := root.get_texture().get_image()
	image.convert(Image.FORMAT_RGBA8)
	return image


## Fills the screen with the RGBA pixels of picture.bin, and returns them as a texture.
func _show_picture() -> TextureRect:
	var bytes := FileAccess.get_file_as_bytes("res://picture.bin")
	var picture := TextureRect.new()
	picture.texture = ImageTexture.create_from_image(Image.create_from_data(root.size.x, root.size.y, false, Image.FORMAT_RGBA8, bytes))
	root.add_child(picture)
	return picture
