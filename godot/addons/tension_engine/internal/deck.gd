extends AudioStreamPlayer
## Plays one piece of a bank, and knows its beats. Times and beats count on through its loops.

var piece: Dictionary
var gain := 0.0
## The beat at which it came in, the one being heard, and the next one to schedule sounds for.
var entry := 0
var heard := 0
var scheduled := 0
## What the manager's counts are ahead of this piece's own.
var beat_offset := 0.0
var bar_offset := 0.0

var _position := 0.0
var _loops := 0


## Where a beat that has counted on through the loops is in the file.
static func wrapped(of: Dictionary, beat: int) -> int:
	var last: int = of.beats.size() - 1
	return beat if beat < last else wrapi(beat, of.get("loopBeat", 0), last)


## The time of the next sound to be mixed.
func mixed_time() -> float:
	var now := get_playback_position()
	if now < _position - 0.1 and piece.has("loopBeat"):
		_loops += 1
	_position = now
	return now + (_loops * (piece.beats[-1] - piece.beats[piece.loopBeat]) if _loops else 0.0)


func time_of(beat: int) -> float:
	return _unwrap(piece.beats, beat)


## The count of bars at a beat, which is whole on a downbeat.
func bar_of(beat: int) -> float:
	return _unwrap(piece.bars, beat)


func is_downbeat(beat: int) -> bool:
	return is_equal_approx(fposmod(bar_of(beat) + 0.5, 1.0), 0.5)


## The first beat of the next phrase of four bars, for the next visit to go on from.
func next_phrase() -> int:
	var next: int = piece.bars.find(4.0 * ceilf(piece.bars[wrapped(piece, heard)] / 4.0))
	return wrapped(piece, next) if piece.has("loopBeat") and next >= 0 else 0


## A piece that ends goes on counting its last bar.
func _unwrap(list: Array, beat: int) -> float:
	var last := list.size() - 1
	if beat <= last:
		return list[beat]
	var first: int = piece.get("loopBeat", piece.bars.find(piece.bars[-1] - 1.0))
	var within := wrapi(beat, first, last)
	return list[within] + (list[last] - list[first]) * (beat - within) / (last - first)
