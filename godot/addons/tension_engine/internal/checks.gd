extends RefCounted
## Checks of a game's input. Each reports what is wrong, and returns whether all is well.

const TYPES: Dictionary[String, Array] = {
	"object": [TYPE_DICTIONARY],
	"array": [TYPE_ARRAY],
	"string": [TYPE_STRING, TYPE_STRING_NAME],
	"number": [TYPE_FLOAT, TYPE_INT],
	"integer": [TYPE_FLOAT, TYPE_INT],
	"boolean": [TYPE_BOOL],
	"null": [TYPE_NIL],
}


static func that(ok: bool, field: String, accepted: String, received: Variant) -> bool:
	if not ok:
		push_error("%s: expected %s, received %s" % [field, accepted, var_to_str(received).left(60)])
	return ok


static func number(value: Variant, field: String, low := -INF, high := INF) -> bool:
	if typeof(value) in TYPES.number and is_finite(value) and value >= low and value <= high:
		return true
	return that(false, field, "a finite number from %s to %s" % [low, high], value)


## Knows as much of JSON Schema as the generated schemas use.
static func fits(data: Variant, schema: Dictionary, field: String) -> bool:
	if schema.has("anyOf"):
		return data == null or fits(data, schema.anyOf[0], field)
	if schema.has("enum"):
		return that(data in schema["enum"], field, "one of %s" % [schema["enum"]], data)
	var type: String = schema.get("type", "number")
	if not that(typeof(data) in TYPES[type], field, type, data):
		return false
	if data is Array:
		var items: Dictionary = schema.items
		return range(data.size()).all(
				func(i: int) -> bool: return fits(data[i], items, "%s[%d]" % [field, i]))
	if data is Dictionary:
		for key: String in schema.properties:
			var is_due: bool = data.has(key) or key in schema.get("required", [])
			if is_due and not fits(data.get(key), schema.properties[key], field + "." + key):
				return false
	elif typeof(data) in TYPES.number:
		var low: float = schema.get("minimum", schema.get("const", -INF))
		return number(data, field, low, schema.get("maximum", schema.get("const", INF)))
	return true


## The content of a JSON file, or null.
static func read_json(path: String) -> Variant:
	var file := load(path) as JSON if ResourceLoader.exists(path) else null
	return file.data if that(file != null, "path", "a JSON file", path) else null
