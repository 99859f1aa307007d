extends Node2D
## A run through the rooms of plan.json. The arrows move, the hero strikes what comes near, and
## the door on the right opens once a room is clear.

const Hero := preload("hero.gd")
const Room := preload("room.gd")

var _rooms := TensionPlan.read("res://example/plan.json")
var _index := -1

@onready var _hero: Hero = $Hero
@onready var _room: Room = $Room
@onready var _lighting: TensionLighting = $TensionLighting


func _ready() -> void:
	if ResourceLoader.exists(TensionManager.BANK.path_join("bank.json")):
		add_child(TensionMusic.new())
	_lighting.add_light(_hero, 0.32, Color("ffe6c0"))
	for torch in _room.torches:
		_lighting.add_light(torch, 0.26, Color("ffb060"), 0.9, 0.7)
	TensionManager.bind_source("wounds", func() -> float: return _hero.health, 1.0, -2.0)
	_hero.died.connect(TensionManager.set_tension.bind(1, "DEFEAT"))
	enter_room(0)


func _process(_delta: float) -> void:
	var is_over: bool = TensionManager.room.type in ["VICTORY", "DEFEAT"]
	_room.is_open = $Spawner.get_child_count() == 0 and not TensionManager.anticipation and not is_over
	if _room.is_open and _hero.position.distance_to(Room.DOOR) < 30.0:
		enter_room(_index + 1)
	var hint := "Enter starts again" if is_over else "Health %d" % (100 * _hero.health)
	var status := [_index + 1, TensionManager.room.type.capitalize(), TensionManager.level, hint]
	$Hud/Label.text = "Room %d: %s    Level %d    %s" % status
	if is_over and Input.is_action_just_pressed("ui_accept"):
		_hero.health = 1.0
		enter_room(0)


func enter_room(index: int) -> void:
	_index = index
	_hero.position = Vector2(70, Room.DOOR.y)
	if index == _rooms.size():
		TensionManager.set_tension(1, "VICTORY")
	elif _rooms[index].type == "BOSS":
		TensionManager.anticipate(_rooms[index].level, "BOSS")
	else:
		TensionManager.set_tension(_rooms[index].level, _rooms[index].type)
