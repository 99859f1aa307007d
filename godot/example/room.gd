extends Node2D
## The floor, the walls, the torches and the door.

const FLOOR := Rect2(32, 72, 576, 256)
const DOOR := Vector2(608, 200)
const TILE := 32

var torches: Array[Node2D] = []
var is_open := false:
	set(open):
		if open != is_open:
			queue_redraw()
		is_open = open


func _init() -> void:
	for x: float in [128.0, 320.0, 512.0]:
		var torch := Marker2D.new()
		torch.position = Vector2(x, 56)
		torches.append(torch)
		add_child(torch)


func _draw() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 7
	draw_rect(Rect2(0, 0, 640, 360), Color("191619"))
	for y in range(24, 360, 16):
		for x in range(-16 if y % 32 == 8 else 0, 640, TILE):
			draw_rect(Rect2(x + 1, y + 1, 30, 14), Color("57505a").darkened(random.randf() * 0.3))
	draw_rect(FLOOR, Color("3a332e"))
	for y in range(FLOOR.position.y, FLOOR.end.y, TILE):
		for x in range(FLOOR.position.x, FLOOR.end.x, TILE):
			draw_rect(Rect2(x + 1, y + 1, 30, 30), Color("8a7d6c").darkened(random.randf() * 0.25))
	draw_rect(Rect2(FLOOR.position, Vector2(FLOOR.size.x, 8)), Color(0, 0, 0, 0.3))
	draw_rect(Rect2(32, 178, 576, 44), Color("c09a48"))
	draw_rect(Rect2(32, 181, 576, 38), Color("86323a"))
	draw_rect(Rect2(DOOR - Vector2(0, 28), Vector2(32, 56)), Color.BLACK if is_open else Color("7a5230"))
	for torch in torches:
		draw_rect(Rect2(torch.position - Vector2(2, 0), Vector2(4, 13)), Color("2c2018"))
		draw_circle(torch.position - Vector2(0, 3), 6.0, Color("ff9a38"), true, -1.0, true)
		draw_circle(torch.position - Vector2(0, 2), 3.0, Color("fff0b0"), true, -1.0, true)
