import type { JSX } from 'preact';
import type { PlacedLight } from '../../preview/placed-lights.js';
import { IconButton, Section, Slider, Switch } from '../../ui/controls.js';
import { FileButton } from '../../ui/files.js';
import { clamp, percent, roundTo } from '../../base/format.js';
import { HistoryControls } from '../../ui/history.js';
import { Icon } from '../../ui/icon.js';
import { Handle } from '../curves/handle.js';
import { Lanes } from '../curves/lanes.js';
import { POOLS } from '../../base/mappings.js';
import { useTuning } from '../tuning.js';
import { ColourEntry } from '../panels/settings.js';
import { pictureDocument, placedLights } from './document.js';
import { clipPlays, clipWanted, openPicture } from './opening.js';
import './picture.css';

const MOST_LIGHTS = 8;
const SLIDERS = [
  ['radius', 'Radius'],
  ['intensity', 'Intensity'],
  ['flicker', 'Flicker'],
] as const;

function changeLights(
  label: string,
  change: (lights: readonly PlacedLight[]) => PlacedLight[],
  gesture?: string,
): void {
  pictureDocument.edit(label, (before) => ({ ...before, lights: change(before.lights) }), gesture);
}

function changeLight(index: number, part: Partial<PlacedLight>): void {
  const label = `Changed light ${index + 1}`;
  const change = (light: PlacedLight, i: number): PlacedLight =>
    i === index ? { ...light, ...part } : part.focus ? { ...light, focus: undefined } : light;
  changeLights(label, (lights) => lights.map(change), `${label} ${Object.keys(part).join()}`);
}

function removeLight(index: number): void {
  changeLights(`Removed light ${index + 1}`, (lights) => lights.toSpliced(index, 1));
}

/** The lights as points on the large picture, for dragging. */
export function LightHandles(): JSX.Element {
  const move = (index: number, x: number, y: number): void =>
    changeLight(index, { x: clamp(roundTo(x, 0.005), 0, 1), y: clamp(roundTo(y, 0.005), 0, 1) });
  return (
    <div class="stage-fit light-handles">
      {placedLights.value.map(({ x, y, color }, i) => (
        <Handle
          key={i}
          label={`Place of light ${i + 1}`}
          place={{ across: x, up: 1 - y }}
          colour={color}
          reading={{ min: 0, max: 1, now: x, text: `${percent(x)} across, ${percent(y)} down` }}
          tip={`Light ${i + 1}`}
          onTouch={() => {}}
          onDrag={({ across, up }) => move(i, across, 1 - up)}
          onNudge={(across, up) => move(i, x + across / 100, y - up / 100)}
          onRemove={() => removeLight(i)}
        />
      ))}
    </div>
  );
}

function LightControls({ light, index }: { light: PlacedLight; index: number }): JSX.Element {
  const name = `Light ${index + 1}`;
  return (
    <div class="light-controls" role="group" aria-label={name}>
      <div class="row">
        <ColourEntry label="Colour" value={light.color} onInput={(color) => changeLight(index, { color })} />
        <strong>{name}</strong>
        <Switch
          label="The dark closes in on it"
          checked={light.focus === true}
          onChange={(on) => changeLight(index, { focus: on || undefined })}
        />
        <IconButton
          small
          icon="remove"
          label={`Remove light ${index + 1}`}
          onClick={() => removeLight(index)}
        />
      </div>
      {SLIDERS.map(([key, label]) => (
        <Slider
          key={key}
          label={label}
          value={light[key]}
          text={light[key].toFixed(2)}
          onInput={(next) => changeLight(index, { [key]: next })}
          onRelease={() => pictureDocument.endGesture()}
        />
      ))}
    </div>
  );
}

export function Lights(): JSX.Element {
  const tuning = useTuning();
  const lights = placedLights.value;
  const add = (): void => {
    const light = { radius: 0.3, color: '#ffc890', intensity: 1, flicker: 0.2 };
    changeLights('Added a light', (before) => [
      ...before,
      { x: roundTo(((0.4 + before.length * 0.3) % 0.8) + 0.1, 0.01), y: 0.5, ...light },
    ]);
    // A light only gives back what the dark has taken, so at a calm level there would be nothing to see.
    if (tuning.bus.frame.level < 4) tuning.slideTo(1);
  };
  return (
    <Section
      title="Lights"
      aside={
        <button class="button small" disabled={lights.length >= MOST_LIGHTS} onClick={add}>
          <Icon name="add" />
          Add a light
        </button>
      }
    >
      <p class="hint">
        Lights keep their pools as the room darkens. Drag them on the picture. Your game adds them in code,
        which is shown under In your game.
      </p>
      {lights.map((light, i) => (
        <LightControls key={i} light={light} index={i} />
      ))}
      <Lanes mappings={POOLS} />
    </Section>
  );
}

export function PictureChoice(): JSX.Element {
  const { file } = pictureDocument.value.value;
  return (
    <section class="section" aria-label="Picture">
      <div class="row picture-choice">
        <FileButton class="small" accept="image/*,video/*" onFiles={([chosen]) => void openPicture(chosen!)}>
          {file ? 'Another picture' : 'Use your own screenshot or clip'}
        </FileButton>
        {file && (
          <button
            class="button small quiet"
            onClick={() =>
              pictureDocument.edit('Went back to the dungeon', (before) => ({ ...before, file: null }))
            }
          >
            Back to the dungeon
          </button>
        )}
        {pictureDocument.versions.value.length > 0 && <HistoryControls named document={pictureDocument} />}
      </div>
      {file?.kind === 'video' && (
        <Switch label="Play the clip" checked={clipPlays.value} onChange={(on) => (clipWanted.value = on)} />
      )}
    </section>
  );
}

/** The calls that give a game these lights. */
export function lightCalls(lights: readonly PlacedLight[]): string[] {
  return lights.flatMap(({ x, y, radius, color, intensity, flicker, focus }) => [
    `lighting.addLight({ x: ${x}, y: ${y} }, {\n  radius: ${radius}, color: '${color}',\n  intensity: ${intensity}, flicker: ${flicker},\n});`,
    ...(focus ? [`lighting.focus({ x: ${x}, y: ${y} });`] : []),
  ]);
}
