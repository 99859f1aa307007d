extends RefCounted
## Counts beats and bars, from the music while it plays, and times an anticipation's landing.

## Summed deltas fall a hair short of whole counts.
const SLACK := 1e-9
## A beat that is nearer than this may have been mixed already.
const SHORTEST_WAIT := 0.15

var beats := 0.0
var bars := 0.0
var beats_per_bar := 4.0
var bpm := 60.0
## True while [TensionMusic] sets the four figures above.
var follows_music := false
## The counts of bars at which an anticipation was announced, and lands.
var start_bar := 0.0
var land_bar := INF
## The count of bars at which a landing began to wait for a pause to end.
var held_at := NAN

## For a landing by the clock: the seconds that were left at a count of beats.
var _seconds_left := NAN
var _timed_at := 0.0


func advance(seconds: float) -> void:
	if seconds > 0.0 and not is_nan(held_at):
		var left := time_left()
		var has_moved := held_at != bars
		held_at = NAN
		if has_moved:
			plan({ "bars": maxf(0.5, left.bars - 0.5) } if left.has("bars") else left)
	if not follows_music:
		beats += seconds * bpm / 60.0
		bars += seconds * bpm / 60.0 / beats_per_bar
	if is_nan(_seconds_left) or not is_nan(held_at):
		return
	# It stays on its nearest beat while the tempo moves. The last two beats are left alone.
	_seconds_left -= (beats - _timed_at) * 60.0 / bpm
	_timed_at = beats
	var planned := (land_bar - bars) * beats_per_bar
	if planned > 2.0 and absf(planned - _seconds_left * bpm / 60.0) > 0.55:
		land_bar = _nearest_beat()


## [param wait] has bars or seconds. With neither, nothing is to land.
func plan(wait: Dictionary) -> void:
	held_at = NAN
	start_bar = bars
	_timed_at = beats
	_seconds_left = wait.get("seconds", NAN)
	land_bar = _nearest_beat() if wait.has("seconds") else ceilf(bars + wait.get("bars", INF) - 1e-6)


func hold() -> void:
	if is_nan(held_at):
		held_at = bars


func time_left() -> Dictionary:
	if is_nan(_seconds_left):
		return { "bars": clampf(land_bar - (bars if is_nan(held_at) else held_at), 0.0, 66.0) }
	return { "seconds": maxf(0.0, _seconds_left) }


## Whether the landing has come. If so, its beat becomes a downbeat.
func take_landing() -> bool:
	if not is_nan(held_at) or land_bar - bars > SLACK:
		return false
	if not follows_music:
		bars += maxf(0.0, ceilf(land_bar - SLACK) - land_bar)
	plan({})
	return true


## Goes to a saved place in the bar, adding whole bars so that the counts never run backwards.
func restore(count: Dictionary) -> void:
	if follows_music:
		return
	var more := maxf(0.0, ceilf(bars - count.bar - SLACK))
	bars = maxf(bars, count.bar + more)
	more = maxf(ceilf(more * beats_per_bar), ceilf(beats - count.beat - SLACK))
	beats = maxf(beats, count.beat + more)


func _nearest_beat() -> float:
	var bar_length := beats_per_bar * 60.0 / bpm
	var wanted := _snap(bars + _seconds_left / bar_length, roundf)
	return maxf(wanted, _snap(bars + SHORTEST_WAIT / bar_length, ceilf))


func _snap(count: float, to_whole: Callable) -> float:
	return floorf(count) + minf(1.0, to_whole.call(fmod(count, 1.0) * beats_per_bar) / beats_per_bar)
