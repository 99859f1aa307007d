import { batch, computed, effect, signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { type Frame, type RoomType, type Seconds, TensionBus, toLevel, toValue } from 'tension-engine';
import type { AudioState, Channel } from 'tension-engine/audio';
import type { LightOptions } from 'tension-engine/visual';
import { game, request, showsPreview, type Status } from '../link/games.js';
import { everyFrame } from '../preview/frames.js';
import { Monitor } from '../preview/monitor.js';
import { createSound } from '../preview/sound.js';
import { showProblem } from '../state/messages.js';
import { defaults, playableProfile, profile } from '../state/profile.js';
import { recordedScore } from '../state/score.js';
import { quoted } from '../ui/code.js';
import { roundTo } from '../base/format.js';
import { applyInputs, AT_REST, type Inputs, withMoodSet } from './inputs.js';
import { isScoreLayer, type Mix, mixed, NO_MIX, withinScore } from './mix.js';
import { followPicture } from './picture/opening.js';
import { heardScore } from './score/editing.js';

export const HISTORY_SECONDS = 30;
const SAMPLE_SECONDS = 1 / 15;
const LAST_CALL_SECONDS = 6;

export interface Sample {
  time: Seconds;
  value: number;
  target: number;
}

// Outside the class, so that the controls are as they were left after a visit to another view.
const inputs = signal(AT_REST);
const volumes = signal<Partial<Record<Channel, number>>>({
  master: 1,
  music: 1,
  ambient: 1,
  heartbeat: 1,
  stingers: 1,
});
const quality = signal<NonNullable<LightOptions['quality']>>('medium');

/** The game's frame as far as its status tells, for the editors' cursors and readings. */
function frameOf(preview: Frame, { value, level, moods }: Status): Frame {
  const weights = Object.fromEntries(moods.map(({ name, weight }) => [name, weight])) as Frame['moods'];
  return { ...preview, value, level, moods: weights };
}

/**
 * Every control of the Tune view that is not part of the profile. They act on one subject: the preview's bus while it
 * is shown, and else the chosen game.
 */
export class Tuning {
  readonly inputs = inputs;
  readonly volumes = volumes;
  readonly quality = quality;
  readonly mix = signal<Mix>(NO_MIX);
  readonly playsDefaults = signal(false);
  readonly unlitShare = signal(0);
  readonly landing = signal({ level: 5, roomType: 'BOSS' as RoomType, bars: 2 });
  readonly history = signal<readonly Sample[]>([]);
  readonly audioState = signal<AudioState>('locked');
  /** The last one-off call, for a few seconds. */
  readonly lastCall = signal<{ call: string; time: Seconds } | null>(null);

  readonly bus = new TensionBus({ profile: playableProfile.peek() });
  readonly monitor = new Monitor(this.bus.frame);
  readonly explanation = signal(this.bus.explain());
  readonly baseline = computed(() => roundTo(toValue(inputs.value.level), 0.01));
  readonly anticipating = computed(() =>
    showsPreview.value ? this.monitor.buildUp.value !== null : game.value?.status?.anticipating === true,
  );
  readonly paused = computed(() =>
    showsPreview.value ? inputs.value.paused : game.value?.status?.holdsPause === true,
  );
  /** The weight that each mood has been given here. A game's other moods are as the game has them. */
  readonly moodWeights = computed((): Inputs['moods'] => {
    if (showsPreview.value) return inputs.value.moods;
    const moods = game.value?.status?.moods ?? [];
    return Object.fromEntries(moods.map(({ name, weight, held }) => [name, held ?? weight]));
  });

  readonly #sound = createSound(this.bus, showsPreview, heardScore);
  readonly scoreStatus = this.#sound.scoreStatus;
  readonly audio = this.#sound.audio;
  readonly #stops: (() => void)[];
  #cancelLanding: (() => void) | undefined;
  #sinceSample = SAMPLE_SECONDS;
  #shownStatus: Status | undefined;

  constructor() {
    const { bus, audio } = this;
    bus.setTension(inputs.peek().level, inputs.peek().roomType);
    bus.on('error', (error) => showProblem('The engine reported a problem', error));
    const played = computed(() =>
      mixed(this.playsDefaults.value ? defaults : playableProfile.value, this.mix.value),
    );
    this.#stops = [
      audio.on('state', (state) => (this.audioState.value = state)),
      profile.subscribe(() => (this.playsDefaults.value = false)),
      effect(() => {
        // One effect, since a new profile may bring a mood that already has a weight here.
        if (bus.profile !== played.value) bus.replaceProfile(played.value);
        applyInputs(bus, inputs.value);
      }),
      effect(() => this.#applyScoreMix()),
      heardScore.subscribe((heard) => (this.mix.value = withinScore(this.mix.peek(), heard?.score))),
      showsPreview.subscribe(() => {
        this.#cancelLanding?.();
        this.#shownStatus = undefined;
        this.playsDefaults.value = false;
      }),
      followPicture(),
      effect(() => this.#applyVolumes()),
      everyFrame((seconds) => this.#tick(seconds)),
    ];
    this.audioState.value = audio.state;
    this.monitor.listenTo(audio);
  }

  set(change: Partial<Inputs>): void {
    inputs.value = { ...inputs.peek(), ...change };
  }

  /** Moves the baseline to a tension value, within the current room. */
  slideTo(value: number): void {
    this.set({ level: roundTo(toLevel(value), 0.01) });
  }

  /** The same with no glide, so that an edit is heard as it is made. A game is left where it is. */
  jumpTo(value: number): void {
    if (!showsPreview.peek()) return;
    const { bus } = this;
    const played = bus.profile;
    this.slideTo(value);
    applyInputs(bus, inputs.peek());
    bus.replaceProfile({ ...played, glide: { rise: 0, fall: 0 } });
    bus.update(1 / 60);
    bus.replaceProfile(played);
  }

  setMood(name: string, weight: number): void {
    if (!showsPreview.peek()) return request({ type: 'mood', name, weight });
    this.set({ moods: withMoodSet(inputs.peek().moods, profile.peek(), name, weight) });
  }

  setPaused(paused: boolean): void {
    if (showsPreview.peek()) this.set({ paused });
    else request({ type: 'pause', paused });
  }

  /** Starts a room in the preview. */
  enter(level: number, roomType: RoomType): void {
    this.bus.setTension(level, roomType);
    this.#noteRoom(level, roomType);
  }

  cue(name: string): void {
    if (!showsPreview.peek()) return request({ type: 'cue', name });
    this.bus.cue(name);
    this.#noteCall(`bus.cue(${quoted(name)});`);
  }

  impulse(name: string, amount: number, decayRate: number): void {
    this.bus.impulse(name, amount, { decayRate });
    this.#noteCall(`bus.impulse('${name}', ${amount}, { decayRate: ${decayRate} });`);
  }

  /** Announces the landing, or cancels the one that is on its way. */
  toggleAnticipation(): void {
    if (!showsPreview.peek())
      return request(
        this.anticipating.peek() ? { type: 'cancel' } : { type: 'anticipate', ...this.landing.peek() },
      );
    if (this.bus.anticipation) {
      this.#cancelLanding?.();
      this.lastCall.value = null;
      return;
    }
    const { level, roomType, bars } = this.landing.peek();
    this.#cancelLanding = this.bus.anticipate(level, roomType, {
      bars,
      onLand: () => this.#noteRoom(level, roomType),
    });
    this.#noteCall(`bus.anticipate(${level}, ${quoted(roomType)}, { bars: ${bars} });`);
  }

  dispose(): void {
    for (const stop of this.#stops) stop();
    this.#sound.dispose();
    this.bus.dispose();
  }

  #noteRoom(level: number, roomType: RoomType): void {
    this.set({ level, roomType, player: { ...inputs.peek().player, timeInRoom: 0 } });
  }

  #noteCall(call: string): void {
    this.lastCall.value = { call, time: this.bus.frame.time };
  }

  /** Returns the way to take it all back, which an effect calls before it runs again. */
  #applyScoreMix(): () => void {
    const { muted, soloed } = this.mix.value;
    const apply = (on: boolean): void => {
      for (const layer of soloed.filter(isScoreLayer)) this.audio.solo(layer, on);
      for (const layer of muted.filter(isScoreLayer)) if (!soloed.includes(layer)) this.audio.mute(layer, on);
    };
    apply(true);
    return () => apply(false);
  }

  #applyVolumes(): void {
    // A score's layers are not the profile's, so the solo of a built-in layer has to silence their whole channel.
    const { soloed } = this.mix.value;
    const stemsOut = recordedScore.value !== null && soloed.length > 0 && !soloed.some(isScoreLayer);
    for (const [channel, volume] of Object.entries(volumes.value)) {
      this.audio.setVolume(channel as Channel, channel === 'music' && stemsOut ? 0 : volume);
    }
  }

  #readGame(): void {
    const status = game.peek()?.status;
    if (!status || status === this.#shownStatus) return;
    this.#shownStatus = status;
    this.monitor.frame.value = frameOf(this.bus.frame, status);
    this.monitor.bpm.value = Math.round(status.tempo);
  }

  #tick(seconds: Seconds): void {
    const { bus, audio, monitor } = this;
    if (!showsPreview.peek()) return this.#readGame();
    const { time, value, target } = bus.update(seconds);
    batch(() => {
      monitor.read(bus);
      const samples = this.history.peek();
      // Not by game time, since the music and its meters go on during a pause.
      if ((this.#sinceSample += seconds) < SAMPLE_SECONDS) return;
      this.#sinceSample = 0;
      if (!bus.paused)
        this.history.value = [
          ...samples.filter((sample) => sample.time >= time - HISTORY_SECONDS),
          { time, value, target },
        ];
      this.explanation.value = bus.explain();
      monitor.readMeters(audio.meters());
      if (!bus.anticipation && time - (this.lastCall.peek()?.time ?? time) > LAST_CALL_SECONDS)
        this.lastCall.value = null;
    });
  }
}

export const TuningContext = createContext<Tuning>(undefined!);

export function useTuning(): Tuning {
  return useContext(TuningContext);
}
