extends Node
## One tension value, from 0 to 1, that music, lighting and mechanics all read.
##
## The plug-in adds it as the autoload [code]TensionManager[/code]. It plays the profile of the
## bank in [constant BANK], or else the default one. Bad input is reported and changes nothing.

## [param phase] is recovery, baseline, escalation or spike.
signal tension_phase_changed(phase: String)
## The phase has become spike.
signal tension_spiked
signal level_changed(level: int)
## [param room] has the room's type, level and mechanics.
signal room_entered(room: Dictionary)
signal cue_fired(cue_name: String)
## Comes when the beat is heard.
signal beat(count: int)
signal bar(count: int)
## Exactly one of these two ends each anticipation.
signal anticipation_landed(cue_name: String)
signal anticipation_cancelled

const BANK := "res://tension_bank"
const Checks := preload("internal/checks.gd")
const Data := preload("generated/data.gd")
const Metronome := preload("internal/metronome.gd")
const Moods := preload("internal/moods.gd")
const Sources := preload("internal/sources.gd")

## If false, the game calls [method update].
var auto_update := true
## The tension, which glides to [member target]. This and all below it are to read, not to set.
var value := 0.0
var target := 0.0
## What play alone adds, without the room's baseline.
var stress := 0.0
## The nearest whole level, 1 to 5.
var level := 1
var phase := "recovery"
## The profile's tempo. The music's is in [member metronome].
var bpm := 60.0
## The profile's row for [member level].
var mechanics: Dictionary
var room: Dictionary
## Each of the profile's curves, read at [member value].
var curves: Dictionary[String, float] = {}
## The sum of all updates.
var time := 0.0
## Seconds of frames drawn, whatever [member Engine.time_scale] is.
var real_time: float:
	get:
		return _clock.get_total_elapsed_time() if _clock else 0.0
var paused: bool:
	get:
		return not _pause_reasons.is_empty()
## The level, roomType and cue that are to land. Empty if nothing is.
var anticipation := {}
var metronome := Metronome.new()
var moods := Moods.new()

var _sources := Sources.new()
var _player := {}
var _baseline := 0.0
var _asked_room := { "type": "COMBAT", "level": 1.0 }
var _room_asked_at := -INF
var _pause_reasons: Dictionary[String, bool] = {}
## The signals that the next update emits.
var _waiting: Array[Callable] = []
var _announced := { "level": 1, "phase": "recovery", "beat": 0, "bar": 0 }
var _clock: Tween
var _faded_until := 0.0


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	moods.profile = preload("generated/default_profile.json").data.duplicate(true)
	_show_frame()
	if ResourceLoader.exists(BANK.path_join("profile.json")):
		load_profile(BANK.path_join("profile.json"))


func _ready() -> void:
	# Unlike the system's clock, a tween also keeps time in a movie that is written frame by frame.
	_clock = create_tween().set_ignore_time_scale()
	_clock.tween_interval(INF)


func _process(delta: float) -> void:
	_set_paused(get_tree().paused, "scene tree")
	if auto_update:
		update(delta)
	# The pause fades in even if game time stands still.
	moods.pass_time(real_time - _faded_until, true)
	_faded_until = real_time


## Plays the profile.json of a bank.
func load_profile(path: String) -> void:
	var data: Variant = Checks.read_json(path)
	var is_whole: bool = data is Dictionary and data.has_all(moods.profile.keys())
	var accepted := "a profile from the workbench's Export for Godot"
	if data != null and Checks.that(is_whole and data.version == 1, "load_profile", accepted, path):
		moods.profile = data.duplicate(true)
		moods.settle()
		_show_frame()


## Lets game time pass, and then emits the signals.
func update(seconds: float) -> void:
	if not Checks.number(seconds, "update: seconds", 0.0):
		return
	moods.pass_time(seconds, true)
	_faded_until += seconds
	var passed := 0.0 if paused else seconds
	metronome.advance(passed)
	var landed := anticipation if metronome.take_landing() else {}
	if landed:
		anticipation = {}
		_enter_room(landed.level, landed.roomType, true, landed.cue)
		_waiting.append(anticipation_landed.emit.bind(landed.cue))
	time += passed
	moods.pass_time(passed, false)
	var live := _sources.advance(passed)
	var factor := _player_factor()
	var ceiling := clampf(moods.blend(["rooms", _asked_room.type, "ceiling"], 0.0, 1.0), 0.0, 1.0)
	stress = minf(1.0, live * factor)
	target = minf(ceiling, maxf(_baseline, lerpf(_baseline, 1.0, live) * factor))
	var glide := 0.0 if landed else _glide_time()
	value = target if glide < 1e-9 else Moods.approach(value, target, passed / glide)
	_show_frame()
	_announce()


## Starts a room at a level from 1 to 5. Returns the room's mechanics at once, ahead of the glide.
func set_tension(room_level: float, room_type := "COMBAT") -> Dictionary:
	if _is_room(room_level, room_type, "set_tension"):
		var type := room_type.to_upper()
		var is_repeat: bool = time - _room_asked_at < Data.SAME_ROOM and type == _asked_room.type
		_room_asked_at = time
		_enter_room(room_level, type, not is_repeat)
	return describe_room(_asked_room.level, _asked_room.type).mechanics


## Moves the baseline without starting a room.
func set_baseline(baseline_level: float) -> void:
	if Checks.number(baseline_level, "set_baseline: level", 1.0, 5.0):
		_baseline = Moods.sample(Data.VALUE_BY_LEVEL, baseline_level)


## Reads a source on every update, scaled from [param low] to [param high]. It ends with the
## object that [param read] belongs to.
func bind_source(source: String, read: Callable, low := 0.0, high := 1.0) -> void:
	var is_range := is_finite(high - low) and high != low
	if Checks.that(is_range, "bind_source: high", "a number other than low", high):
		remove_source(source)
		_sources.bound[source] = { "name": source, "read": read, "low": low, "high": high }
		_sources.bound[source].amount = 0.0


## Sets a source to an amount from 0 to 1, which then loses [param decay_rate] each second.
func add_source(source: String, amount: float, decay_rate := Data.DEFAULT_DECAY_RATE) -> void:
	if Checks.number(decay_rate, "add_source: decay_rate", 0.0) and _is_amount(source, amount):
		_sources.put(source, amount, decay_rate)


## Adds to a decaying source, which keeps its rate unless it is given another.
func impulse(source: String, amount: float, decay_rate := -1.0) -> void:
	if Checks.number(decay_rate, "impulse: decay_rate") and _is_amount(source, amount):
		_sources.put(source, _sources.decaying.get(source, {}).get("amount", 0.0) + amount, decay_rate)


func remove_source(source: String) -> void:
	_sources.bound.erase(source)
	_sources.decaying.erase(source)


## Updates any of health, max_health, resources, kill_streak and time_in_room.
func set_player(fields: Dictionary) -> void:
	var schema: Dictionary = Data.SNAPSHOT_SCHEMA.properties.player
	var next := _player.duplicate()
	for field: String in fields:
		var key := field.to_camel_case()
		if not Checks.that(schema.properties.has(key), "set_player", "a player's field", field):
			return
		next[key] = fields[field]
	if Checks.fits(next, schema, "set_player"):
		_player = next


## Fades one of the profile's moods to a weight from 0 to 1, and the others of its group out.
## [param fade] is the time from 0 to 1, in place of the mood's own.
func set_mood(mood_name: String, weight := 1.0, fade := -1.0) -> void:
	var names: Array = moods.profile.moods.keys()
	if (
			Checks.that(mood_name in names, "set_mood", "one of " + ", ".join(names), mood_name)
			and Checks.number(weight, "set_mood: weight")
			and Checks.number(fade, "set_mood: fade", -1.0, 600.0)
	):
		moods.aim(mood_name, clampf(weight, 0.0, 1.0), fade, paused)


func get_mood(mood_name: String) -> float:
	return moods.find(mood_name).get("weight", 0.0)


## Fires a one-off effect. The profile maps its name to a stinger and a flash.
func cue(cue_name: String) -> void:
	if Checks.that(cue_name != "", "cue", "a name", cue_name):
		cue_fired.emit(cue_name)


## A [method set_tension] with no glide, on the first downbeat that is [param bars] away or more.
func anticipate(room_level: float, room_type := "COMBAT", bars := 2.0) -> void:
	if Checks.number(bars, "anticipate: bars", 0.5, 64.0):
		_anticipate({ "level": room_level, "roomType": room_type, "bars": bars })


## The same, on the beat that is nearest to a time.
func anticipate_in(seconds: float, room_level: float, room_type := "COMBAT") -> void:
	if Checks.number(seconds, "anticipate_in: seconds", 0.0, 600.0):
		_anticipate({ "level": room_level, "roomType": room_type, "seconds": seconds })


func cancel_anticipation() -> void:
	if anticipation:
		anticipation = {}
		metronome.plan({})
		anticipation_cancelled.emit()


## Stops game time until every reason has ended. A paused [SceneTree] is a reason too.
func pause(reason := "game") -> void:
	_set_paused(true, reason)


func resume(reason := "game") -> void:
	_set_paused(false, reason)


## The type, level and mechanics that a room would have, under its ceiling.
func describe_room(room_level: float, type: String) -> Dictionary:
	var ceiling: float = _room_rules(type).get("ceiling", 1.0)
	var allowed := minf(room_level, Moods.sample(Data.LEVEL_BY_VALUE, ceiling))
	var row := _count_reached(Data.LEVEL_THRESHOLDS, Moods.sample(Data.VALUE_BY_LEVEL, allowed), 0)
	return { "type": type, "level": allowed, "mechanics": _mechanics_row(row, "wanted") }


## The state as plain data, for a save game. The library's own bus restores it too.
func snapshot() -> Dictionary:
	var saved := {
		"version": 1,
		"time": time,
		"value": value,
		"level": Data.LEVEL_NAMES[level - 1],
		"phase": phase,
		"baseline": _baseline,
		"override": null,
		"room": _asked_room,
		"player": _player,
		"count": { "beat": metronome.beats, "bar": metronome.bars },
		"moods": moods.states.filter(_outlasts_pause),
		"sources": _sources.decaying.values(),
	}
	if anticipation:
		saved.anticipation = anticipation.merged(metronome.time_left())
	return saved.duplicate(true)


func restore(from: Dictionary) -> void:
	if not Checks.fits(from, Data.SNAPSHOT_SCHEMA, "restore: snapshot"):
		return
	var saved := from.duplicate(true)
	cancel_anticipation()
	time = saved.time
	value = saved.value
	target = value
	level = Data.LEVEL_NAMES.find(saved.level) + 1
	phase = saved.phase
	_baseline = saved.baseline
	_asked_room = { "type": saved.room.type.to_upper(), "level": saved.room.level }
	_room_asked_at = -INF
	_player = saved.player
	_waiting.clear()
	_sources.decaying.clear()
	for source: Dictionary in saved.sources:
		if not _sources.bound.has(source.name):
			_sources.put(source.name, source.amount, source.decayRate)
	var of_pause := moods.find("paused")
	moods.states.assign(saved.get("moods", []).filter(_outlasts_pause))
	if of_pause:
		moods.states.append(of_pause)
	moods.settle()
	metronome.restore(saved.get("count", { "beat": 0.0, "bar": 0.0 }))
	_skip_beats()
	_show_frame()
	if saved.has("anticipation"):
		_anticipate(saved.anticipation)


func _is_room(room_level: float, type: String, caller: String) -> bool:
	return (
			Checks.number(room_level, caller + ": level", 1.0, 5.0)
			and Checks.that(type != "", caller + ": room_type", "a name", type)
	)


func _is_amount(source: String, amount: float) -> bool:
	var is_free := source != "" and not _sources.bound.has(source)
	return (
			Checks.that(is_free, "source", "a name that is not bound", source)
			and Checks.number(amount, source)
	)


## A game is saved from its menu, and must not come back with the menu's mood on.
func _outlasts_pause(state: Dictionary) -> bool:
	return state.name != "paused"


func _room_rules(type: String) -> Dictionary:
	var rules: Variant = moods.switched(["rooms", type], "wanted")
	return rules if rules else {}


func _room_cue(type: String, otherwise: String) -> String:
	var own: Variant = _room_rules(type).get("cue")
	return own if own else otherwise


## A copy, so that a game which changes it does not change the profile.
func _mechanics_row(row: int, flag: String) -> Dictionary:
	return moods.switched(["mechanics", Data.LEVEL_NAMES[row]], flag).duplicate(true)


func _enter_room(room_level: float, type: String, is_new: bool, landing_cue := "") -> void:
	_asked_room = { "type": type, "level": room_level }
	set_baseline(room_level)
	_waiting.append(room_entered.emit.bind(describe_room(room_level, type)))
	if not is_new:
		return
	var room_cue := landing_cue if landing_cue else _room_cue(type, "")
	if room_cue:
		_waiting.append(cue_fired.emit.bind(room_cue))
	if _player.has("timeInRoom"):
		_player.timeInRoom = 0.0
	cancel_anticipation()


func _anticipate(next: Dictionary) -> void:
	if not _is_room(next.level, next.roomType, "anticipate"):
		return
	cancel_anticipation()
	var type: String = next.roomType.to_upper()
	var landing_cue: String = next.get("cue", _room_cue(type, "hit"))
	anticipation = { "level": next.level, "roomType": type, "cue": landing_cue }
	metronome.plan(next.merged({ "bars": 2.0 }))
	if paused:
		metronome.hold()


func _set_paused(holds: bool, reason: String) -> void:
	var was_paused := paused
	if holds:
		_pause_reasons[reason] = true
	else:
		_pause_reasons.erase(reason)
	if paused != was_paused:
		moods.aim("paused", float(paused), -1.0, true)
		_skip_beats()
	if paused and anticipation:
		metronome.hold()


func _player_factor() -> float:
	# NAN fails every comparison, which is how a missing field comes to have no effect.
	var health: float = _player.get("health", NAN) / float(_player.get("maxHealth", 1.0))
	var is_critical: bool = health < moods.blend(["player", "criticalHealth", "below"])
	return (
			_factor_of("criticalHealth" if is_critical else "lowHealth", "below", health)
			* _factor_of("lowResources", "below", _player.get("resources", NAN))
			* _factor_of("killStreak", "above", _player.get("killStreak", NAN))
			* _factor_of("timeInRoom", "above", _player.get("timeInRoom", NAN))
	)


func _factor_of(rule: String, side: String, figure: float) -> float:
	var limit: float = NAN if is_nan(figure) else moods.blend(["player", rule, side])
	var applies := figure < limit if side == "below" else figure > limit
	return moods.blend(["player", rule, "factor"]) if applies else 1.0


func _glide_time() -> float:
	if target > value:
		return moods.blend(["glide", "rise"])
	var usual: float = moods.profile.glide.fall
	return moods.blend(["rooms", _asked_room.type, "fall"], 0.0, usual, ["glide", "fall"])


## The thresholds below [param held] let go a little late, so that jitter cannot flap.
func _count_reached(thresholds: Array, at: float, held: int) -> int:
	var count := 0
	while count < thresholds.size() and at >= thresholds[count] - (0.03 if count < held else 1e-9):
		count += 1
	return count


func _show_frame() -> void:
	level = _count_reached(Data.LEVEL_THRESHOLDS, value, level - 1) + 1
	phase = Data.PHASES[_count_reached(Data.PHASE_THRESHOLDS, value, Data.PHASES.find(phase))]
	bpm = clampf(moods.blend(["bpm"], value) * moods.multiplied(["tempo"]), 30.0, 240.0)
	if not metronome.follows_music:
		metronome.bpm = bpm
	mechanics = _mechanics_row(level - 1, "active")
	room = describe_room(_asked_room.level, _asked_room.type)
	curves = {}
	for curve_name: String in moods.profile.curves:
		curves[curve_name] = moods.blend(["curves", curve_name], value)


func _skip_beats() -> void:
	_announced.beat = floori(metronome.beats + Metronome.SLACK)
	_announced.bar = floori(metronome.bars + Metronome.SLACK)


func _announce() -> void:
	var before := _announced
	var due := _waiting
	_waiting = []
	_announced = { "level": level, "phase": phase }
	_skip_beats()
	if level != before.level:
		due.append(level_changed.emit.bind(level))
	if phase != before.phase:
		due.append(tension_phase_changed.emit.bind(phase))
		if phase == "spike":
			due.append(tension_spiked.emit)
	if _announced.bar > before.bar and not paused:
		due.append(bar.emit.bind(_announced.bar))
	if _announced.beat > before.beat and not paused:
		due.append(beat.emit.bind(_announced.beat))
	for emit in due:
		emit.call()
