extends RefCounted
## An unbroken path over the screen, in shares of its shorter side. While its target shakes, it
## moves only with the drift under the shaking. A target that jumps needs a new one.

const Data := preload("../generated/data.gd")

var place: Vector2

var _seen: Vector2
var _step := 0.0
var _direction := Vector2.ZERO
var _turned_from: Vector2
var _farthest: Vector2
var _turned_at: Array[float] = [-INF, -INF]
var _shook_at: Array[float] = [-INF, -INF]
## How far the target may be from [member place].
var _slack := Vector2.ZERO


func _init(at: Vector2) -> void:
	place = at
	_seen = at
	_turned_from = at
	_farthest = at


## Moves on to a point. Returns false, and stays, if that would be a jump.
func follow(to: Vector2, radius: float, now: float, elapsed: float) -> bool:
	var longest: float = max(
			Data.JUMP, Data.JUMP_OF_RADIUS * minf(radius, 0.4), Data.JUMP_SPEED * minf(elapsed, 0.1))
	if to.distance_to(_seen) - _step > longest:
		return false
	_step = to.distance_to(_seen)
	_seen = to
	for axis in 2:
		var step := to[axis] - _farthest[axis]
		if step * _direction[axis] > 0.0:
			_farthest[axis] = to[axis]
		elif absf(step) > Data.TREMBLE * radius:
			if now - _turned_at[axis] < Data.SHAKE_TIME:
				_slack[axis] = maxf(_slack[axis], absf(_farthest[axis] - _turned_from[axis]))
				_shook_at[axis] = now
			_direction[axis] = signf(step)
			_turned_from[axis] = _farthest[axis]
			_farthest[axis] = to[axis]
			_turned_at[axis] = now
		if now - _shook_at[axis] > Data.SHAKE_TIME:
			_slack[axis] = move_toward(_slack[axis], 0.0, Data.CATCH_UP_SPEED * elapsed)
	place = place.clamp(to - _slack, to + _slack)
	return true
