@tool
extends EditorPlugin
## Ticks the add-on's box in the project settings, as a user would.


func _ready() -> void:
	await get_tree().process_frame
	EditorInterface.set_plugin_enabled("tension_engine", true)
	ProjectSettings.save()
