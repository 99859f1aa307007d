extends Node2D
## Fills each room by its mechanics, and sends more when the tension spikes.

const Enemy := preload("enemy.gd")

var _pacer := TensionEncounterPacer.new(randi())


func _ready() -> void:
	TensionManager.room_entered.connect(_on_room_entered)
	TensionManager.tension_spiked.connect(_spawn.bind(2))


func _on_room_entered(room: Dictionary) -> void:
	for enemy in get_children():
		enemy.free()
	if room.type in ["COMBAT", "ELITE", "BOSS"]:
		var encounter := _pacer.decide_next_encounter(TensionManager.stress)
		_spawn(ceili(randf_range(room.mechanics.enemies.min, room.mechanics.enemies.max) * encounter.threat))


func _spawn(count: int) -> void:
	for i in count:
		var enemy := Enemy.new()
		enemy.position = Vector2(randf_range(300, 590), randf_range(90, 320))
		add_child(enemy)
