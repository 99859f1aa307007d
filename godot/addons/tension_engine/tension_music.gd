class_name TensionMusic
extends Node
## Plays a bank from the workbench's Export for Godot, and gives the manager its beat.
##
## Keep it in an autoload if the music is to go on from scene to scene.

const Checks := preload("internal/checks.gd")
const Deck := preload("internal/deck.gd")
const Manager := preload("tension_manager.gd")

## Sounds are started this long before their beat, that far back in their files.
const LOOK_AHEAD := 0.1
const CROSSFADE := 0.6

@export_dir var bank := Manager.BANK
## The game's audio bus to play into. It is read when the node enters the tree.
@export var bus := &"Master"

var _manifest := {}
var _own_bus := "TensionMusic %d" % get_instance_id()
var _muffle := AudioEffectLowPassFilter.new()
var _streams: Dictionary[String, AudioStream] = {}
## The piece that is being heard, and the newest one, which may still be waiting for its beat.
var _heard: Deck
var _newest: Deck
var _decks: Array[Deck] = []
var _beds: Dictionary[String, AudioStreamPlayer] = {}
var _ambience := 0.0
var _mixed_at := 0.0
var _shots := AudioStreamPlayer.new()
## The beat at which each piece comes in next.
var _entries: Dictionary[String, int] = {}
var _waiting_stingers: Array[Dictionary] = []
var _rests_until: Dictionary[String, float] = {}

@onready var _manager: Manager = get_node("/root/TensionManager")


func _enter_tree() -> void:
	var at := AudioServer.bus_count
	AudioServer.add_bus()
	AudioServer.set_bus_name(at, _own_bus)
	Checks.that(AudioServer.get_bus_index(bus) >= 0, "TensionMusic: bus", "an audio bus", bus)
	AudioServer.set_bus_send(at, bus)
	AudioServer.add_bus_effect(at, _muffle)
	AudioServer.add_bus_effect(at, AudioEffectHardLimiter.new())


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	# Before the manager, which announces the beats.
	process_priority = -1
	set_process(_open_bank())
	if not is_processing():
		return
	_add_player(_shots, AudioStreamPolyphonic.new()).play()
	for layer: String in _manifest.ambience:
		_beds[layer] = _add_player(AudioStreamPlayer.new(), _streams[_manifest.ambience[layer].file])
		_beds[layer].volume_linear = 0.0
		_beds[layer].play()
	_mixed_at = _manager.real_time
	_manager.cue_fired.connect(_on_cue)


func _exit_tree() -> void:
	_manager.metronome.follows_music = false
	AudioServer.remove_bus(AudioServer.get_bus_index(_own_bus))


func _process(_delta: float) -> void:
	# The mixer must not move on between reading one player's place and starting another by it.
	AudioServer.lock()
	_schedule()
	AudioServer.unlock()
	_count_beats()
	for deck in _decks:
		deck.volume_linear = deck.gain * _volume_of("music")
	var step := (_manager.real_time - _mixed_at) / CROSSFADE
	_mixed_at = _manager.real_time
	_ambience = move_toward(_ambience, float(_heard.piece.ambience), step)
	for layer in _beds:
		_beds[layer].volume_linear = _ambience * _gain_of(layer) * _volume_of("ambient")
	var muffle := clampf(_manager.moods.added("muffle"), 0.0, 1.0)
	_muffle.cutoff_hz = minf(20000.0, 24000.0 * (300.0 / 24000.0) ** muffle)
	AudioServer.set_bus_effect_enabled(AudioServer.get_bus_index(_own_bus), 0, muffle > 0.0)


func _open_bank() -> bool:
	var data: Variant = Checks.read_json(bank.path_join("bank.json"))
	var is_known: bool = data is Dictionary and data.get("version") == 1 and data.has("music")
	if data == null or not Checks.that(is_known, "TensionMusic: bank", "a bank of version 1", bank):
		return false
	_manifest = data
	for sound: Dictionary in _sounds():
		var path := bank.path_join(sound.file)
		if not Checks.that(ResourceLoader.exists(path), "TensionMusic: bank", "a sound file", path):
			return false
		var stream: AudioStreamOggVorbis = load(path)
		stream.loop = sound.has("loopStart")
		# Godot rounds down to a whole sample.
		stream.loop_offset = sound.get("loopStart", 0.0) + 0.5 / data.sampleRate
		_streams[sound.file] = stream
	return true


func _sounds() -> Array:
	var lists: Array = [_manifest.pieces, _manifest.ambience, _manifest.stingers]
	return lists[0].values() + lists[1].values() + lists[2].values() + [_manifest.heartbeat]


func _add_player(player: AudioStreamPlayer, stream: AudioStream) -> AudioStreamPlayer:
	player.stream = stream
	player.bus = _own_bus
	# A web export would otherwise hand the sound to the browser, past the bus's effects.
	player.playback_type = AudioServer.PLAYBACK_TYPE_STREAM
	add_child(player, false, INTERNAL_MODE_BACK)
	return player


func _gain_of(layer: String) -> float:
	return _manager.moods.blend(["audio", "layers", layer], _manager.value)


func _volume_of(channel: String) -> float:
	var moods := _manager.moods
	return moods.multiplied(["volume", channel]) * moods.multiplied(["volume", "master"])


## Naming the room counts most, and then each mood. Of equals, the first is chosen.
func _choose(level: int, room_type: String) -> Dictionary:
	var best := {}
	var best_rank := -1
	for rule: Dictionary in _manifest.music:
		var rank: int = rule.moods.size() + (100 if rule.has("room") else 0)
		var fits: bool = float(level) in rule.levels and rule.get("room", room_type) == room_type
		for mood: String in rule.moods:
			fits = fits and _manager.moods.find(mood).get("active", false)
		if fits and rank > best_rank:
			best = _manifest.pieces[rule.piece]
			best_rank = rank
	return best


func _schedule() -> void:
	var count := _manager.metronome
	var wanted := _choose(_manager.level, _manager.room.type)
	if not _newest or not _newest.playing:
		if not _newest or wanted.file != _newest.piece.file:
			_heard = _start(wanted, LOOK_AHEAD, ceilf(count.beats), count.bars)
		return
	var deck := _newest
	var beat := deck.scheduled
	var wait := deck.time_of(beat) - deck.mixed_time()
	if wait > LOOK_AHEAD:
		return
	var bar := deck.bar_offset + deck.bar_of(beat)
	var lands: bool = bar >= count.land_bar - 1e-6 and not _manager.paused
	if lands:
		var room := _manager.describe_room(_manager.anticipation.level, _manager.anticipation.roomType)
		wanted = _choose(roundi(room.level), room.type)
	var is_downbeat := deck.is_downbeat(beat)
	if beat > deck.entry and (wanted.file != deck.piece.file if is_downbeat else lands):
		_entries[deck.piece.file] = 0 if deck.piece.has("section") else deck.next_phrase()
		if is_downbeat and wanted.has("section") and wanted.section == deck.piece.get("section"):
			_entries[wanted.file] = Deck.wrapped(wanted, beat)
		_fade(deck, 0.0, maxf(0.0, wait), CROSSFADE)
		_start(wanted, wait, deck.beat_offset + beat, bar)
	_newest.scheduled += 1
	# What a stall has let go by is left out.
	if wait > -LOOK_AHEAD and _newest.piece.heartbeat:
		_play_shot(_manifest.heartbeat, wait, _gain_of("heartbeat") * _volume_of("heartbeat"))
	if lands:
		_play_landing(_manager.anticipation.cue, wait)
	for stinger: Dictionary in _waiting_stingers.duplicate():
		if is_downbeat or stinger.quantize == "beat":
			_waiting_stingers.erase(stinger)
			_play_shot(stinger, wait, _volume_of("stingers"))


## Starts a piece so that a downbeat of it comes in [param wait] seconds, at these counts.
func _start(piece: Dictionary, wait: float, beats: float, bars: float) -> Deck:
	var deck := Deck.new()
	deck.piece = piece
	deck.entry = _entries.get(piece.file, 0)
	deck.heard = deck.entry
	deck.scheduled = deck.entry
	deck.beat_offset = beats - deck.entry
	deck.bar_offset = ceilf(bars - 1e-6) - deck.bar_of(deck.entry)
	deck.volume_linear = 0.0
	_add_player(deck, _streams[piece.file]).play(maxf(0.0, deck.time_of(deck.entry) - wait))
	_fade(deck, 1.0, 0.0, LOOK_AHEAD / 3.0)
	if _newest and not _newest.playing:
		_fade(_newest, 0.0, 0.0, 0.0)
	_decks.append(deck)
	_newest = deck
	return deck


func _fade(deck: Deck, gain: float, delay: float, seconds: float) -> void:
	var tween := deck.create_tween().set_ignore_time_scale().set_trans(Tween.TRANS_SINE)
	tween.tween_property(deck, "gain", gain, seconds).set_delay(delay)
	if gain == 0.0:
		tween.tween_callback(_decks.erase.bind(deck))
		tween.tween_callback(deck.queue_free)


func _heard_time(deck: Deck) -> float:
	var since_mix := minf(AudioServer.get_time_since_last_mix(), 0.02)
	return deck.mixed_time() + since_mix - AudioServer.get_output_latency()


func _count_beats() -> void:
	if not is_instance_valid(_heard) or _heard_time(_newest) >= _newest.time_of(_newest.entry):
		_heard = _newest
	var deck := _heard
	var count := _manager.metronome
	count.follows_music = deck.playing
	if not deck.playing:
		return
	var time := _heard_time(deck)
	while time >= deck.time_of(deck.heard + 1):
		deck.heard += 1
	var length := deck.time_of(deck.heard + 1) - deck.time_of(deck.heard)
	var share := (time - deck.time_of(deck.heard)) / length
	var of_bar := deck.bar_of(deck.heard + 1) - deck.bar_of(deck.heard)
	count.beats = maxf(count.beats, deck.beat_offset + deck.heard + share)
	count.bars = maxf(count.bars, deck.bar_offset + deck.bar_of(deck.heard) + share * of_bar)
	count.beats_per_bar = 1.0 / of_bar
	count.bpm = 60.0 / length


func _play_shot(sound: Dictionary, wait: float, gain: float) -> void:
	if gain > 0.0:
		var playback: AudioStreamPlaybackPolyphonic = _shots.get_stream_playback()
		playback.play_stream(_streams[sound.file], _manifest.lead - wait, linear_to_db(gain))


## A landing's stinger is on its way before its cue comes, and is not to be played twice.
func _play_landing(cue_name: String, wait: float) -> void:
	if _manifest.stingers.has(cue_name):
		_rests_until[cue_name] = _manager.real_time + maxf(0.5, _manifest.stingers[cue_name].cooldown)
		_play_shot(_manifest.stingers[cue_name], wait, _volume_of("stingers"))


func _on_cue(cue_name: String) -> void:
	var stinger: Dictionary = _manifest.stingers.get(cue_name, {})
	if not stinger or _manager.real_time < _rests_until.get(cue_name, 0.0):
		return
	_rests_until[cue_name] = _manager.real_time + stinger.cooldown
	if stinger.quantize == "now" or not _manager.metronome.follows_music:
		_play_shot(stinger, 0.0, _volume_of("stingers"))
	elif stinger not in _waiting_stingers:
		_waiting_stingers.append(stinger)
