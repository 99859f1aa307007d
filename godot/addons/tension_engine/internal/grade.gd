extends RefCounted
## The look as a list of RGB gains in which every pixel's light is linear, as the library has it.

const Data := preload("../generated/data.gd")
const Moods := preload("moods.gd")

## Three rings (centre, middle, edge) come first, each with these three gains.
enum { OWN, GREY, BRIGHT }
## Then come these. The pool of a light has one more ring, with shadows and a wash of its own.
enum { SHADOW = 9, SHADOW_OWN, WASH, POOL, POOL_SHADOW = 15, POOL_SHADOW_OWN, POOL_WASH, SIZE }

const ALL_RINGS: Array[int] = [0, 3, 6, POOL]
const LUMA := Vector3(Data.LUMA[0], Data.LUMA[1], Data.LUMA[2])
const ONE := Vector3.ONE

var gains := PackedVector3Array()


static func rgb(color: Color) -> Vector3:
	return Vector3(color.r, color.g, color.b)


static func least(of: Vector3) -> float:
	return of[of.min_axis_index()]


static func most(of: Vector3) -> float:
	return of[of.max_axis_index()]


static func neutral_at(i: int) -> Vector3:
	return ONE if i in ALL_RINGS or i == SHADOW_OWN or i == POOL_SHADOW_OWN else Vector3.ZERO


static func neutral() -> PackedVector3Array:
	return PackedVector3Array(range(SIZE).map(neutral_at))


## The values of the shader's uLook, whose free fourth numbers are left at 0, and then of uPool.
static func pack(look: PackedVector3Array) -> PackedVector4Array:
	var rows: Array[Vector3] = []
	for gain in 3:
		var middle := look[3 + gain]
		rows += [look[gain], 2.0 * (middle - look[gain]), look[gain] - 2.0 * middle + look[6 + gain]]
	rows += [look[SHADOW], look[POOL], look[POOL + GREY], look[POOL + BRIGHT], look[POOL_SHADOW]]
	var wash := look[WASH]
	var pool := look[POOL_WASH]
	var fourth := [0, 0, 0, 0, 0, 0, wash.x, wash.y, wash.z, look[SHADOW_OWN].x]
	fourth += [pool.x, pool.y, pool.z, look[POOL_SHADOW_OWN].x]
	var packed := PackedVector4Array()
	for i in rows.size():
		packed.append(Vector4(rows[i].x, rows[i].y, rows[i].z, fourth[i]))
	return packed


func _init(moods: Moods, value: float) -> void:
	gains.resize(SIZE)
	var read := func(curve: String) -> Variant: return moods.blend(["visual", curve], value)
	var mood_brightness: float = moods.multiplied(["brightness"])
	var tint := rgb(read.call("tint") * moods.multiplied(["tint"], Color.WHITE))
	tint *= minf(1.4, read.call("brightness") * mood_brightness)
	tint *= tint
	var greyness := 1.0 - clampf(read.call("saturation") * moods.multiplied(["saturation"]), 0, 2)
	var vignette := clampf(read.call("vignette") + clampf(moods.added("vignette"), -1, 1), 0, 1)
	var edge := ONE.lerp(rgb(read.call("vignetteColor")), vignette)
	edge *= edge
	var excess := maxf(1.0, most(tint))
	for ring in 3:
		var gain: Vector3 = tint * [ONE, ONE.lerp(edge, read.call("vignetteReach")), edge][ring]
		var white := (gain / excess).lerp(ONE, read.call("highlights") * Data.HIGHLIGHT_SHARE[ring])
		gains[3 * ring + GREY] = greyness * gain.min(white)
		gains[3 * ring + OWN] = gain - gains[3 * ring + GREY]
		gains[3 * ring + BRIGHT] = white - gain
	var spread := most(tint) - least(tint)
	var hue := (tint - ONE * least(tint)) / maxf(spread, 1e-9)
	gains[WASH] = read.call("wash") * spread / excess * hue * hue * hue * edge
	_read_shadows(tint, greyness, read.call("shadowTint"), mood_brightness)
	_read_pool()


## Darkens from the edges in.
func dim(amount: float) -> void:
	for i in POOL:
		var depth: float = Data.DIM_DEPTH[floori(i / 3.0) if i < SHADOW else 1]
		gains[i] *= 1.0 - amount * (Data.SHADOW_DIM_DEPTH if i in [SHADOW, SHADOW_OWN] else depth)


## Lightning shows the room: the vignette lifts, the shadows open and black stays black.
func add_flash(color: Color, amount: float) -> void:
	var light := (rgb(color) * rgb(color)).lerp(ONE, 0.3)
	var white: Vector3 = Data.FLASH_WHITE * light
	var weakest := ONE * least(light)
	var ring: Array[Vector3] = [2.0 * white, Vector3.ZERO, -white]
	var rest: Array[Vector3] = [(light - weakest) * Data.FLASH_GAIN, weakest * Data.FLASH_GAIN]
	var lit := ring + ring + ring + rest + [Vector3.ZERO] + ring + rest + [Vector3.ZERO]
	for i in SIZE:
		gains[i] = gains[i].lerp(lit[i], amount)


func apply_settings(intensity: float, min_brightness: float) -> void:
	_soften(intensity, range(SIZE) + [WASH, POOL_WASH])
	# The floor is raised by what the pulse and the grain may take off afterwards.
	var ripple: float = (Data.MAX_PULSE + Data.MAX_GRAIN / 2.0) * (1.0 - min_brightness)
	var lowest := minf(1.0, min_brightness ** 2 / (1.0 - ripple))
	var share_for := func(kept: float) -> float:
		return (1.0 - lowest) / (1.0 - kept) if kept < lowest else 1.0
	var least_share := 1.0
	for ring in ALL_RINGS:
		var share: float = share_for.call(minf(_kept(ring, 0.0), _kept(ring, 1.0)))
		_soften(share, range(ring, ring + 3))
		least_share = minf(least_share, share)
	_soften(least_share, [WASH, POOL_WASH])
	for shadow: int in [SHADOW, POOL_SHADOW]:
		_soften(share_for.call(LUMA.dot(gains[shadow] + gains[shadow + 1])), [shadow, shadow + 1])


func _soften(share: float, indices: Array) -> void:
	for i: int in indices:
		gains[i] = neutral_at(i).lerp(gains[i], share)


## The share of its light that a grey of a shade keeps in a ring.
func _kept(ring: int, shade: float) -> float:
	return LUMA.dot(gains[ring + OWN] + gains[ring + GREY] + shade * gains[ring + BRIGHT])


## The shadows keep nearly all of their light, and take the tint as a change of hue alone.
func _read_shadows(tint: Vector3, greyness: float, share: float, mood_brightness: float) -> void:
	var dimmed := clampf(mood_brightness, 1e-4, 1.0) ** 2
	var kept := LUMA.dot(tint) / dimmed
	var light := dimmed * maxf(kept, 1.0 - maxf(0.0, 1.0 - kept) ** Data.SHADOW_RESISTANCE)
	var white := maxf(0.0, Data.MIN_TINT_LUMA * maxf(most(tint), 1e-9) - LUMA.dot(tint))
	var hue := (tint + ONE * white) / (LUMA.dot(tint) + white)
	var own := (1.0 - share * (1.0 - least(hue))) * (1.0 - greyness * absf(greyness))
	gains[SHADOW] = light * (ONE * (1.0 - own) + share * (hue - ONE))
	gains[SHADOW_OWN] = ONE * light * own


## A pool is never darker than the look. In a dark look it shows the picture as it is.
func _read_pool() -> void:
	var low := gains[OWN] + ONE * LUMA.dot(gains[GREY])
	var high := low + gains[BRIGHT]
	gains[POOL + OWN] = low.max(ONE)
	gains[POOL + BRIGHT] = high.max(ONE) - low.max(ONE)
	gains[POOL_SHADOW_OWN] = ONE * maxf(1.0, LUMA.dot(gains[SHADOW] + gains[SHADOW_OWN]))
	var room := LUMA * (ONE - low.max(high)).maxf(0.0)
	var added := ONE * LUMA.dot(gains[WASH]) - LUMA * gains[WASH]
	var limit := minf(1.0, least((room + ONE * 1e-7) / added.maxf(1e-9)))
	var gained: float = (_kept(0, 0.25) - 1.0) / Data.DARK
	gains[WASH] *= lerpf(limit, 1.0, clampf(gained, 0.0, 1.0))
	for i in 6:
		var outside := gains[i if i < 3 else SHADOW + i - 3]
		gains[POOL + i] = gains[POOL + i].lerp(outside, clampf(1.0 + gained, 0.0, 1.0))
