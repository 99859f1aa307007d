@tool
extends EditorPlugin


func _enable_plugin() -> void:
	add_autoload_singleton("TensionManager", "res://addons/tension_engine/tension_manager.gd")


func _disable_plugin() -> void:
	remove_autoload_singleton("TensionManager")
