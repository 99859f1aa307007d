class_name TensionLighting
extends CanvasLayer
## Lights all that is drawn below it, in 2D or 3D, by the tension. Layers above it stay unlit.
##
## It runs on real time, and nothing that a game does to it makes it flash more than WCAG allows.

const Checks := preload("internal/checks.gd")
const Data := preload("generated/data.gd")
const FlashLimiter := preload("internal/flash_limiter.gd")
const Grade := preload("internal/grade.gd")
const Lights := preload("internal/lights.gd")
const Manager := preload("tension_manager.gd")

## Long enough for one stroke to follow another without a wait.
const STROKE_TIME := Data.WINDOW / 2.0 + 0.02
const ATTACK_EASE := [0.0, 0.44, 0.75, 0.94, 1.0]

## The node that the vignette is centred on. With none, it is the middle of the screen.
@export var focus: Node
@export_group("The player's settings")
## Scales every effect. At 0 the picture is untouched.
@export_range(0.0, 1.0) var intensity := 1.0:
	set(share):
		intensity = share if Checks.number(share, "intensity", 0.0, 1.0) else intensity
## The share of its brightness that every part of the picture keeps.
@export_range(0.0, 1.0) var min_brightness := 0.0:
	set(share):
		min_brightness = share if Checks.number(share, "min_brightness", 0.0, 1.0) else min_brightness
## False leaves out flashes and the pulse. So does the system's setting for less animation.
@export var flashes := DisplayServer.accessibility_should_reduce_animation() != 1
## False leaves out the pulse and the flicker, and holds the grain still.
@export var motion := DisplayServer.accessibility_should_reduce_animation() != 1

## It belongs to the screen, so that a change of scene does not renew it.
static var _limiter := FlashLimiter.new()
static var _last_lit_frame := 0

var _lights := Lights.new()
var _screen := ColorRect.new()
var _material := ShaderMaterial.new()
var _now := 0.0
var _value := 0.0
var _has_drawn := false
var _is_fading := false
var _faded_last := false
## A flash or a dimming that waits for room, and one that is on its way up.
var _due := {}
var _rising := {}
var _flashed_at := -INF
## Time spent in the range of the lightning since the last flash.
var _charge := 0.0

@onready var _manager: Manager = get_node("/root/TensionManager")


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	# After the game has moved its nodes.
	process_priority = 1000
	_material.shader = preload("generated/look.gdshader")
	_screen.material = _material
	_screen.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_screen.set_anchors_preset(Control.PRESET_FULL_RECT)
	add_child(_screen, false, INTERNAL_MODE_FRONT)
	_now = _manager.real_time
	_manager.cue_fired.connect(_on_cue.bind(false))
	_manager.anticipation_landed.connect(_on_cue.bind(true))
	_manager.bar.connect(_on_bar)


func _process(_delta: float) -> void:
	var elapsed := _manager.real_time - _now
	_now = _manager.real_time
	# A stroke takes time, so it is aimed at where a glide will be by its end.
	var lead := absf(_manager.value - _value) / maxf(elapsed, 1e-3) * STROKE_TIME
	var ahead := move_toward(_manager.value, _manager.target, lead)
	_value = _manager.value
	_charge += elapsed if _lightning_strength() > 0.0 else 0.0
	var scale := snappedf(_read(["lightRadius"]), 0.02)
	_lights.follow(get_viewport(), focus if is_instance_valid(focus) else null, scale, _now, elapsed)
	if not visible:
		return
	_limiter.advance(_now)
	if Engine.get_process_frames() > _last_lit_frame + 1 and _limiter.shown:
		# The picture has been seen unlit, so the look has to come on again.
		_limiter.start(Grade.neutral(), 0.0)
		_lights.clear()
		_is_fading = false
		_rising = {}
		_has_drawn = false
	_last_lit_frame = Engine.get_process_frames()
	_is_fading = _is_fading and _limiter.progress < 1.0
	if _due and _now > _due.until:
		_due = {}
	if not _is_fading:
		_start_stroke(ahead if _has_drawn else _value)
	_draw_look()


## Gives a [Node2D], [Control] or [Node3D] a light, or changes the one that it has. A light gives
## back what the darkness took. [param radius] is a share of the screen's shorter side.
func add_light(node: Node, radius: float, color := Color.WHITE, strength := 1.0, flicker := 0.0) -> void:
	if (
			Checks.that(node is CanvasItem or node is Node3D, "add_light", "a 2D or 3D node", node)
			and Checks.number(radius, "add_light: radius", 0.0, 4.0)
			and Checks.number(strength, "add_light: strength", 0.0, 1.0)
			and Checks.number(flicker, "add_light: flicker", 0.0, 1.0)
	):
		var id := node.get_instance_id()
		var style := { "radius": radius, "color": color.clamp(), "intensity": strength }
		_lights.styles[id] = style.merged({ "flicker": flicker, "seed": hash(id) % 1000 })


## A light also ends with its node.
func remove_light(node: Node) -> void:
	_lights.remove(node.get_instance_id())


func _read(path: Array) -> Variant:
	return _manager.moods.blend(["visual"] + path, _manager.value)


func _lightning_strength() -> float:
	return _read(["flash", "strength"]) if flashes and not _manager.paused else 0.0


func _seconds_to_landing() -> float:
	var count := _manager.metronome
	var seconds := (count.land_bar - count.bars) * count.beats_per_bar * 60.0 / count.bpm
	return INF if _manager.paused else seconds


func _look_at(value: float, swell := {}) -> PackedVector3Array:
	var grade := Grade.new(_manager.moods, value)
	var count := _manager.metronome
	if is_finite(_seconds_to_landing()):
		var progress := clampf(1.5 * inverse_lerp(count.start_bar, count.land_bar + 1e-6, count.bars), 0, 1)
		grade.dim(_read(["anticipation", "dim"]) * sin(progress * PI / 2.0))
	if swell:
		grade.dim(swell.dim)
		grade.add_flash(Color(swell.color), swell.flash)
	grade.apply_settings(intensity, min_brightness)
	return grade.gains


func _start_stroke(value: float) -> void:
	if _rising:
		if _limiter.progress == 1.0:
			# The attack has left room for this.
			_limiter.start(_look_at(value), _rising.release, _manager.moods.profile.eases[_rising.ease])
			_rising = {}
	elif not _has_drawn and _limiter.room() > 0:
		_limiter.start(_look_at(value), 0.0)
		_lights.start_fade()
	elif _due and _limiter.room() >= 2:
		_limiter.start(_look_at(value, _due), _due.attack, ATTACK_EASE)
		if _due.flash > 0.0:
			_flashed_at = _now
			_charge = 0.0
		_rising = _due
		_due = {}
	elif _limiter.progress == 1.0 and _limiter.room() > 0 and not _is_resting():
		var target := _look_at(value)
		# While both have somewhere to go, the lights and the look take turns.
		var lights_are_due: bool = target == _limiter.goal or not _faded_last
		_is_fading = _lights.has_changed() and lights_are_due
		if _is_fading:
			_lights.start_fade()
			_limiter.start(_limiter.shown.duplicate(), Data.FADE_TIME)
		elif target != _limiter.goal:
			_limiter.start(target, STROKE_TIME if _limiter.room() < 3 else Data.FADE_TIME)
		_faded_last = _is_fading
	_has_drawn = true


## The look rests before a flash that it can see coming, so that the limiter has room for it.
func _is_resting() -> bool:
	var is_overdue: bool = _lightning_strength() > 0.0 and _charge > _read(["flash", "every"]) + 1.0
	var landing_is_near := flashes and _seconds_to_landing() < Data.WINDOW + STROKE_TIME / 2.0
	return not _due.is_empty() or is_overdue or landing_is_near


func _draw_look() -> void:
	var share := intensity * (1.0 - min_brightness)
	var flicker := share if flashes and motion else 0.0
	var rows := Grade.pack(_limiter.shown)
	var phase := fmod(_manager.metronome.beats, 1.0)
	var pulse := maxf(1.0 - phase / (1.0 - Data.PULSE_LEAD), 1.0 - (1.0 - phase) / Data.PULSE_LEAD)
	rows[0].w = Data.MAX_GRAIN * share * _read(["grain"])
	rows[1].w = fmod(floorf(_now * Data.GRAIN_FRAMES_PER_SECOND) * 0.7548777, 1.0) if motion else 0.0
	rows[2].w = Data.MAX_PULSE * flicker * _read(["pulse"]) * pulse ** 2
	rows.append(_lights.draw(_material, _limiter.progress if _is_fading else 1.0, flicker, _now))
	_material.set_shader_parameter("uLook", rows.slice(0, Data.UNIFORM_VECTORS))
	_material.set_shader_parameter("uPool", rows.slice(Data.UNIFORM_VECTORS))


func _ask_for_swell(cue: Dictionary, is_landing: bool) -> void:
	var swell := cue.merged(_manager.moods.switched(["visual", "flash"])).merged({ "flash": 0.0, "dim": 0.0 })
	if is_landing:
		swell.flash = maxf(swell.flash, _read(["anticipation", "flash"]))
	elif _now - _flashed_at < Data.FLASH_GAP or _seconds_to_landing() < Data.FLASH_GAP:
		swell.flash = 0.0
	if not flashes:
		swell.merge({ "flash": 0.0, "attack": maxf(swell.attack, 0.8) }, true)
		swell.release = maxf(swell.release, 1.5)
	# A soft swell may wait for its turn. A sharp one that late would seem to belong to something else.
	swell.until = _now + (Data.SHARP_PATIENCE if swell.attack < Data.SHARP_ATTACK else Data.REST)
	if swell.flash + swell.dim > 0.0 and (is_landing or not _due):
		_due = swell


func _on_cue(cue_name: String, is_landing: bool) -> void:
	var cue: Variant = _manager.moods.switched(["visual", "cues", cue_name])
	var has_light: bool = cue != null and cue.get("flash", 0.0) + cue.get("dim", 0.0) > 0.0
	_ask_for_swell(cue if has_light else {}, is_landing)


func _on_bar(_count: int) -> void:
	if _charge >= _read(["flash", "every"]):
		_ask_for_swell({ "flash": _lightning_strength() }, false)
