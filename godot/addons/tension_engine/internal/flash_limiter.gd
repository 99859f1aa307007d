extends RefCounted
## The last step before the screen. The look moves only in straight strokes, during which each
## pixel only brightens or only darkens, and at most three strokes move in any second.

const Data := preload("../generated/data.gd")

var shown := PackedVector3Array()
## How far the present stroke has come, and 1 once it is over.
var progress := 1.0
## Where the present stroke ends.
var goal := PackedVector3Array()

var _from := PackedVector3Array()
var _ease: Array = []
var _started_at := -INF
var _seconds := 0.0
var _now := 0.0
## When each of the latest three strokes last moved.
var _moved_at: Array[float] = [-INF, -INF, -INF]


func advance(now: float) -> void:
	_now = now
	if progress == 1.0:
		return
	progress = minf(1.0, (now - _started_at) / _seconds)
	var share := progress
	if _ease:
		var at := progress * (_ease.size() - 1)
		share = lerpf(_ease[floori(at)], _ease[ceili(at)], at - floorf(at))
	for i in shown.size():
		shown[i] = _from[i].lerp(goal[i], share)
	_moved_at[0] = now


## How many strokes may start now.
func room() -> int:
	return _moved_at.filter(func(time: float) -> bool: return _now - time > Data.WINDOW).size()


## Starts a stroke, in place of one that is under way. The caller has made sure of the room.
## [param ease_points] is a list of evenly spaced points that never turns back.
func start(to: PackedVector3Array, seconds: float, ease_points := []) -> void:
	_from = (shown if shown else to).duplicate()
	shown = _from.duplicate()
	goal = to
	_ease = ease_points
	_seconds = maxf(seconds, 1e-6)
	_started_at = _now - 1e-5
	_moved_at = [_now, _moved_at[0], _moved_at[1]]
	progress = 0.0
	advance(_now)
