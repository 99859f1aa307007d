extends RefCounted
## The lights and the focus that the game asks for, and the pools that the screen shows of them.
## One fade brings the second up to the first, so that each pixel changes one way.

const Data := preload("../generated/data.gd")
const Grade := preload("grade.gd")
const Track := preload("track.gd")

## The radius, color, intensity and flicker of each light, by its node's instance ID.
var styles: Dictionary[int, Dictionary] = {}
## The screen's size, in shares of its shorter side.
var extent := Vector2.ONE

var _tracks: Dictionary[int, Track] = {}
## Each pool is its track, its style and its radius. These are before the fade, after it, and due.
var _from: Array[Array] = []
var _to: Array[Array] = []
var _wanted: Array[Array] = []
## The track of the focus, likewise. Null is the middle of the screen.
var _focus: Array[Track] = [null, null, null]


func follow(viewport: Viewport, focus: Node, scale: float, now: float, elapsed: float) -> void:
	var size := viewport.get_visible_rect().size.maxf(1.0)
	var side := minf(size.x, size.y)
	extent = size / side
	_focus[2] = _follow(_focus[2], _locate(focus) / side, Data.FOCUS_RADIUS, now, elapsed)
	_wanted = []
	for id: int in styles.keys():
		var node := instance_from_id(id) as Node
		var radius: float = styles[id].radius * scale
		var track := _follow(_tracks.get(id), _locate(node) / side, radius, now, elapsed)
		_tracks[id] = track
		# A pool that is about to come onto the screen has its fade before it is seen.
		if track and radius > 0.0 and Rect2(Vector2.ZERO, extent).grow(radius + 0.5).has_point(track.place):
			_wanted.append([track, styles[id], radius])
		if not node:
			remove(id)
	if _wanted.size() > Data.MAX_LIGHTS:
		_wanted.sort_custom(func(a: Array, b: Array) -> bool: return a[2] > b[2])
		_wanted.resize(Data.MAX_LIGHTS)


func remove(id: int) -> void:
	styles.erase(id)
	_tracks.erase(id)


## Takes the pools off the screen. They come back with the next fade.
func clear() -> void:
	_to = []
	_focus[1] = null


func has_changed() -> bool:
	return _wanted != _to or _focus[2] != _focus[1]


func start_fade() -> void:
	_from = _to
	_to = _wanted
	_focus = [_focus[1], _focus[2], _focus[2]]


## Gives the shader its pools at this point of the fade, and returns the last row of uPool.
func draw(material: ShaderMaterial, fade: float, flicker: float, now: float) -> Vector4:
	var rows := PackedVector4Array()
	for pool: Array in _to + _from.filter(func(old: Array) -> bool: return fade < 1.0 and old not in _to):
		var style: Dictionary = pool[1]
		var strength := 1.0 if fade == 1.0 else lerpf(pool in _from, pool in _to, fade)
		var rim := Grade.rgb(style.color) * Grade.rgb(style.color)
		# The middle is whitened until it keeps most of a grey's light, whatever the light's colour.
		var white := Grade.most(rim)
		var luma := Grade.LUMA.dot(rim)
		var whitening := maxf(0.0, Data.CORE_LUMA * white - luma) / maxf(white - luma, 1e-6)
		var turn: float = style.seed * 2.4
		var waves := sin(7.3 * now + turn) + sin(12.1 * now + 2.0 * turn) + sin(2.9 * now + 3.0 * turn)
		var sunk: float = flicker * style.flicker * (0.5 + waves / 6.0)
		rows.append(Vector4(pool[0].place.x, pool[0].place.y, pool[2], strength * style.intensity))
		rows.append(Vector4(rim.x, rim.y, rim.z, whitening))
		rows.append(Vector4(white, sunk, 0.0, 0.0))
	material.set_shader_parameter("pools", rows)
	material.set_shader_parameter("pool_rows", rows.size())
	material.set_shader_parameter("extent", extent)
	var from := _offset_of(_focus[0])
	var to := _offset_of(_focus[1])
	var at := from.lerp(to, fade)
	# With the third number, a pixel's squared distance from the focus is linear in the fade.
	return Vector4(at.x, at.y, fade * (1.0 - fade) * from.distance_squared_to(to), 0.0)


func _offset_of(track: Track) -> Vector2:
	return (2.0 * track.place / extent - Vector2.ONE).clampf(-1.0, 1.0) if track else Vector2.ZERO


func _follow(track: Track, to: Vector2, radius: float, now: float, elapsed: float) -> Track:
	if not to.is_finite():
		return null
	return track if track and track.follow(to, radius, now, elapsed) else Track.new(to)


## Where a node is on the screen, and infinity if it is not shown.
func _locate(node: Node) -> Vector2:
	if not node or not node.is_inside_tree() or not node.is_visible_in_tree():
		return Vector2.INF
	if node is CanvasItem:
		var middle: Vector2 = node.size / 2.0 if node is Control else Vector2.ZERO
		return node.get_global_transform_with_canvas() * middle
	var camera := node.get_viewport().get_camera_3d()
	if not camera or camera.is_position_behind(node.global_position):
		return Vector2.INF
	return camera.unproject_position(node.global_position)
