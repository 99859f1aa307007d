import { batch, useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { sameJson, withKeyRenamed } from '../../base/path.js';
import { hasSeenGame, showsPreview } from '../../link/games.js';
import { changeProfile, defaults, editProfile, profile } from '../../state/profile.js';
import { Field, IconButton, Section, TextEntry } from '../../ui/controls.js';
import { Icon } from '../../ui/icon.js';
import { NameField } from '../../ui/naming.js';
import { useTuning } from '../tuning.js';
import { Setting } from '../panels/settings.js';
import { withMoodMoved } from './edits.js';
import { MoodModifiers, MoodOverrides } from './mood-effects.js';
import './moods.css';

export function PauseButton(): JSX.Element {
  const tuning = useTuning();
  const paused = tuning.paused.value;
  const subject = showsPreview.value && hasSeenGame.value ? 'the preview' : 'the game';
  return (
    <button
      class={paused ? 'button small primary' : 'button small'}
      onClick={() => tuning.setPaused(!paused)}
    >
      <Icon name={paused ? 'play' : 'pause'} />
      {`${paused ? 'Resume' : 'Pause'} ${subject}`}
    </button>
  );
}

/** The thumb is the weight that was asked for, and the figure is the one that has been reached. */
function MoodRow({ name, open, onOpen }: { name: string; open: boolean; onOpen: () => void }): JSX.Element {
  const tuning = useTuning();
  const automatic = name === 'paused' && tuning.paused.value;
  const weight = useComputed(() =>
    name === 'paused' && tuning.paused.value ? 1 : (tuning.moodWeights.value[name] ?? 0),
  ).value;
  const reached = useComputed(() => (tuning.monitor.frame.value.moods[name] ?? 0).toFixed(2));
  return (
    <li class="mood-row">
      <button aria-pressed={open} onClick={onOpen}>
        <strong>{name}</strong>
        <span class="hint">{profile.value.moods[name]?.group}</span>
      </button>
      <input
        class="range"
        type="range"
        min={0}
        max={1}
        step={0.01}
        value={weight}
        disabled={automatic}
        aria-label={`Weight of ${name}`}
        style={{ '--fill': weight }}
        onInput={(event) => tuning.setMood(name, event.currentTarget.valueAsNumber)}
      />
      <span class="number hint" data-readout={`mood ${name}`}>
        {reached}
      </span>
    </li>
  );
}

function MoodSettings({ name, onRenamed }: { name: string; onRenamed: (to: string) => void }): JSX.Element {
  const tuning = useTuning();
  const { moods } = profile.value;
  const names = Object.keys(moods);
  const path = ['moods', name];
  const builtIn = Object.hasOwn(defaults.moods, name);
  const rename = (to: string): void =>
    batch(() => {
      if (
        !changeProfile(`Renamed mood ${name} to ${to}`, (before) => ({
          ...before,
          moods: withKeyRenamed(before.moods, name, to),
        }))
      )
        return;
      tuning.set({ moods: withKeyRenamed(tuning.inputs.peek().moods, name, to) });
      onRenamed(to);
    });
  const move = (step: 1 | -1): void =>
    void changeProfile(`Moved mood ${name}`, (before) => withMoodMoved(before, name, step));
  return (
    <Section
      title={name}
      aside={
        <div class="row profile-history">
          <IconButton
            icon="up"
            label="Move it up, under the others"
            disabled={names[0] === name}
            onClick={() => move(-1)}
          />
          <IconButton
            icon="down"
            label="Move it down, on top of the others"
            disabled={names.at(-1) === name}
            onClick={() => move(1)}
          />
          {builtIn ? (
            <IconButton
              icon="reset"
              label="Reset the mood"
              disabled={sameJson(moods[name], defaults.moods[name])}
              onClick={() => editProfile(path, defaults.moods[name])}
            />
          ) : (
            <IconButton icon="remove" label="Remove the mood" onClick={() => editProfile(path, undefined)} />
          )}
        </div>
      }
    >
      <div class="fields">
        {!builtIn && <NameField label="Name of the mood" value={name} taken={names} onCommit={rename} />}
        <Field label="Group, of which one is on at a time">
          <TextEntry
            label="Group"
            value={moods[name]?.group ?? ''}
            placeholder="biome"
            onCommit={(text) => editProfile([...path, 'group'], text.trim() || undefined)}
          />
        </Field>
      </div>
      <Setting label="Fade" path={[...path, 'fade']} fallback={1} max={10} step={0.05} unit="s" />
    </Section>
  );
}

export function MoodsPanel(): JSX.Element {
  const tuning = useTuning();
  const names = Object.keys(profile.value.moods);
  const [chosen, choose] = useState<string>();
  const name = names.find((other) => other === chosen) ?? names[0]!;
  const add = (next: string): void => {
    // First, so that the built-in ones stay on top: a cave should still sound muffled in the pause menu.
    const place = (moods: object): object => {
      const own = Object.entries(moods).filter(([other]) => !Object.hasOwn(defaults.moods, other));
      const last = Object.keys(moods).indexOf(own.at(-1)?.[0] ?? '');
      return Object.fromEntries(Object.entries(moods).toSpliced(last + 1, 0, [next, {}]));
    };
    if (changeProfile(`Added mood ${next}`, (before) => ({ ...before, moods: place(before.moods) })))
      choose(next);
  };
  // An edit to a mood that is off could be neither heard nor seen.
  const turnOn = (): void => {
    if (!tuning.moodWeights.peek()[name]) tuning.setMood(name, 1);
  };
  return (
    <>
      <Section title="Moods" aside={<PauseButton />}>
        <p class="hint">
          A biome, being under water, low health: whatever colours the tension. Drag a weight to try it.
          {!showsPreview.value && ' That holds it in your game, until you let go in the bar above.'}
        </p>
        <ul class="mood-list">
          {names.map((other) => (
            <MoodRow key={other} name={other} open={other === name} onOpen={() => choose(other)} />
          ))}
        </ul>
        <NameField label="New mood" placeholder="cave" taken={names} onCommit={add} />
      </Section>
      <MoodSettings name={name} onRenamed={choose} />
      <div
        key={name}
        class="sections"
        onInput={turnOn}
        onPointerDown={(event) => (event.target as Element).closest('.plot') && turnOn()}
      >
        <MoodModifiers mood={name} />
        <MoodOverrides mood={name} />
      </div>
    </>
  );
}
