class_name TensionPlan
extends RefCounted
## Reads a run's plan, as the workbench or [code]tension-engine plan[/code] saves it in JSON.

const Checks := preload("internal/checks.gd")
const Data := preload("generated/data.gd")


## The rooms in order, each with its type and level. A bad file is reported, and gives none.
static func read(path: String) -> Array[Dictionary]:
	var rooms: Array[Dictionary] = []
	var data: Variant = Checks.read_json(path)
	if data != null and Checks.fits(data, Data.PLAN_SCHEMA, path):
		rooms.assign(data.rooms.duplicate(true))
	return rooms
