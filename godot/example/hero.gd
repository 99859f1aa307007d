extends Node2D

signal died

const Room := preload("room.gd")
const REACH := 40.0
const SWING_TIME := 0.6

var health := 1.0

var _swing := 0.0


func _process(delta: float) -> void:
	_swing = maxf(0.0, _swing - delta)
	if health > 0.0:
		position += Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * 150.0 * delta
	position = position.clamp(Room.FLOOR.position + Vector2(10, 0), Room.FLOOR.end - Vector2(10, 12))
	queue_redraw()


func _draw() -> void:
	draw_circle(Vector2(0, 8), 10.0, Color(0, 0, 0, 0.35))
	draw_colored_polygon([Vector2(0, -12), Vector2(10, 12), Vector2(-10, 12)], Color("3f74c8"))
	draw_circle(Vector2(0, -9), 6.0, Color("f2c9a0"), true, -1.0, true)
	draw_line(Vector2(9, 4), Vector2(17, -12), Color("e8eef4"), 2.0, true)
	draw_arc(Vector2.ZERO, REACH - 8.0, 0.0, TAU, 32, Color(1, 1, 1, (_swing / SWING_TIME) ** 4), 2.0, true)


## Returns whether the sword was ready.
func strike() -> bool:
	if _swing > 0.0 or health <= 0.0:
		return false
	_swing = SWING_TIME
	TensionManager.cue("hit")
	return true


func hurt(amount: float) -> void:
	if health > 0.0:
		health = maxf(0.0, health - amount)
		if health == 0.0:
			died.emit()
