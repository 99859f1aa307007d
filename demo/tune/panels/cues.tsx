import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { LEVEL_NAMES, type Profile } from 'tension-engine';
import { valueAt } from '../../base/path.js';
import { changeProfile, defaults, editProfile, profile } from '../../state/profile.js';
import { showsPreview } from '../../link/games.js';
import { Section, Select } from '../../ui/controls.js';
import { count, words } from '../../base/format.js';
import { Icon } from '../../ui/icon.js';
import { NameField } from '../../ui/naming.js';
import { AnticipateButton } from '../console.js';
import { useTuning } from '../tuning.js';
import { ROOM_TYPES } from '../inputs.js';
import { cueNames, STRENGTHS, TIMINGS, withCueRenamed } from '../../state/cue-edits.js';
import { ColourSetting, EaseSetting, Setting } from './settings.js';

type Stinger = Profile['audio']['stingers'][string];

const SOUNDS = Object.keys(defaults.audio.stingers);

function CueSound({ name }: { name: string }): JSX.Element {
  const path = ['audio', 'stingers', name];
  const stinger = valueAt(profile.value, path) as Stinger | undefined;
  return (
    <Section title="Its sound">
      <div class="fields">
        <Select
          label="Stinger"
          value={stinger?.sound ?? null}
          options={[[null, 'Silent'], ...SOUNDS.map((sound) => [sound, words(sound)] as const)]}
          onChange={(sound) => editProfile(path, sound && { ...stinger, sound })}
        />
        {stinger && (
          <Select
            label="Timing"
            value={stinger.quantize ?? 'now'}
            options={TIMINGS}
            onChange={(next) => editProfile([...path, 'quantize'], next)}
          />
        )}
      </div>
      {stinger && (
        <div class="sliders">
          <Setting label="Gain" path={[...path, 'gain']} fallback={1} max={2} />
          <Setting label="Cooldown" path={[...path, 'cooldown']} max={10} step={0.05} unit="s" />
        </div>
      )}
    </Section>
  );
}

function CueLight({ name }: { name: string }): JSX.Element {
  const path = ['visual', 'cues', name];
  const { attack, release, ease, color } = profile.value.visual.flash;
  return (
    <Section title="Its light">
      <div class="sliders">
        {STRENGTHS.map((key) => (
          <Setting key={key} label={words(key)} path={[...path, key]} />
        ))}
        <Setting label="Attack" path={[...path, 'attack']} fallback={attack} min={0.05} max={1} unit="s" />
        <Setting
          label="Release"
          path={[...path, 'release']}
          fallback={release}
          min={0.2}
          max={4}
          step={0.05}
          unit="s"
        />
        <EaseSetting path={[...path, 'ease']} fallback={ease} />
        <ColourSetting label="Flash colour" path={[...path, 'color']} fallback={color} />
      </div>
    </Section>
  );
}

function CueRooms({ name }: { name: string }): JSX.Element {
  return (
    <div class="field" role="group" aria-label="Fired on entering">
      <span>Fired on entering</span>
      <div class="row doors">
        {ROOM_TYPES.map((type) => {
          const fires = profile.value.rooms[type]?.cue === name;
          return (
            <button
              key={type}
              class="button small"
              aria-pressed={fires}
              onClick={() => editProfile(['rooms', type, 'cue'], fires ? null : name)}
            >
              {words(type)}
            </button>
          );
        })}
      </div>
    </div>
  );
}

function Anticipation(): JSX.Element {
  const { landing } = useTuning();
  const { level, roomType, bars } = landing.value;
  const change = (part: Partial<typeof landing.value>): void =>
    void (landing.value = { ...landing.peek(), ...part });
  return (
    <Section title="Anticipation" aside={<AnticipateButton />}>
      <p class="hint">
        A riser builds and the light draws in. Then the level, the hit and the flash land on one downbeat.
        {!showsPreview.value && ' In your game this starts the room, as bus.anticipate does.'}
      </p>
      <div class="fields">
        <Select
          label="Lands at"
          value={level}
          options={LEVEL_NAMES.map((name, i) => [i + 1, words(name)])}
          onChange={(next) => change({ level: next })}
        />
        <Select
          label="In room"
          value={roomType}
          options={ROOM_TYPES.map((type) => [type, words(type)])}
          onChange={(next) => change({ roomType: next })}
        />
        <Select
          label="After"
          value={bars}
          options={[1, 2, 4, 8].map((length) => [length, count(length, 'bar')])}
          onChange={(next) => change({ bars: next })}
        />
      </div>
      <div class="sliders">
        <Setting label="Draws in" path={['visual', 'anticipation', 'dim']} />
        <Setting label="Final flash" path={['visual', 'anticipation', 'flash']} />
      </div>
    </Section>
  );
}

export function CuesPanel(): JSX.Element {
  const tuning = useTuning();
  const [chosen, choose] = useState<string>();
  // A built-in cue counts as removed once it is silent and dark, but it must not vanish while it is being edited.
  const builtIn = chosen !== undefined && SOUNDS.includes(chosen);
  const names = [...new Set([...cueNames(profile.value), ...(builtIn ? [chosen] : [])])];
  const name = names.find((other) => other === chosen) ?? names[0];

  const add = (next: string): void => {
    const stinger = { sound: SOUNDS.includes(next) ? next : 'hit' };
    if (editProfile(['audio', 'stingers', next], stinger)) choose(next);
  };
  const rename = (to: string | null): void => {
    const label = to ? `Renamed cue ${name} to ${to}` : `Removed cue ${name}`;
    if (changeProfile(label, (before) => withCueRenamed(before, name!, to))) choose(to ?? undefined);
  };

  return (
    <>
      <section class="section" aria-label="Cue">
        <div class="fields">
          {name && (
            <Select label="Cue" value={name} options={names.map((cue) => [cue, cue])} onChange={choose} />
          )}
          <NameField label="New cue" placeholder="door-slam" taken={names} onCommit={add} />
          {name && (
            <button class="button primary" onClick={() => tuning.cue(name)}>
              <Icon name="play" />
              Fire it
            </button>
          )}
        </div>
        {name && (
          <>
            <div class="fields">
              <NameField label="Name of the cue" value={name} taken={names} onCommit={rename} />
              <button class="button" onClick={() => rename(null)}>
                <Icon name="remove" />
                Remove the cue
              </button>
            </div>
            <CueRooms name={name} />
          </>
        )}
      </section>
      {name && (
        <div class="sections" onFocusIn={() => choose(name)} onPointerDown={() => choose(name)}>
          <CueSound name={name} />
          <CueLight name={name} />
        </div>
      )}
      <Anticipation />
    </>
  );
}
