extends Node2D
## A slime that hops toward the hero on the beat.

const Hero := preload("hero.gd")

var _speed := randf_range(40.0, 80.0)

@onready var _hero: Hero = get_tree().get_first_node_in_group("hero")


func _process(delta: float) -> void:
	var hop := 1.0 - fmod(TensionManager.metronome.beats, 1.0)
	position = position.move_toward(_hero.position, _speed * hop * delta)
	scale = Vector2(1.0 - 0.15 * hop, 1.0 + 0.15 * hop)
	var distance := position.distance_to(_hero.position)
	if distance < 18.0:
		_hero.hurt(0.15 * delta)
	if distance < Hero.REACH and _hero.strike():
		queue_free()


func _draw() -> void:
	draw_circle(Vector2(0, 4), 12.0, Color(0, 0, 0, 0.35))
	draw_circle(Vector2.ZERO, 11.0, Color("5fae58"), true, -1.0, true)
	draw_circle(Vector2(-3, -5), 4.0, Color("8fd47c"), true, -1.0, true)
	for x: float in [-6.0, 1.0]:
		draw_circle(Vector2(x, -1), 2.6, Color("fff6d8"), true, -1.0, true)
		draw_circle(Vector2(x - 0.7, -1), 1.2, Color("201818"))
