import type { ReadonlySignal } from '@preact/signals';
import type { ComponentType, JSX } from 'preact';
import { route } from '../state/route.js';
import { MoodsPanel } from './moods/moods-panel.js';
import { CuesPanel } from './panels/cues.js';
import { InputsPanel } from './panels/inputs.js';
import { LightPanel } from './panels/light.js';
import { MechanicsPanel } from './panels/mechanics.js';
import { MusicPanel } from './panels/music.js';
import { ProfileBar } from './profile-bar.js';
import './panels/panels.css';

interface Tab {
  section: string;
  name: string;
  Panel: ComponentType;
  /** Left out, the tab is always there. */
  shown?: ReadonlySignal<boolean>;
}

const PANELS: Tab[] = [
  { section: 'music', name: 'Music', Panel: MusicPanel },
  { section: 'light', name: 'Light', Panel: LightPanel },
  { section: 'mechanics', name: 'Mechanics', Panel: MechanicsPanel },
  { section: 'moods', name: 'Moods', Panel: MoodsPanel },
  { section: 'cues', name: 'Cues', Panel: CuesPanel },
  { section: 'inputs', name: 'Inputs', Panel: InputsPanel },
];

export function Inspector(): JSX.Element {
  const tabs = PANELS.filter((tab) => tab.shown?.value !== false);
  const shown = tabs.find(({ section }) => section === route.value.section) ?? PANELS[0]!;
  return (
    <div class="panel inspector">
      <ProfileBar />
      <nav class="tabs" aria-label="Parts of the profile">
        {tabs.map(({ section, name }) => (
          <a
            key={section}
            href={`#/tune/${section}`}
            aria-current={section === shown.section ? 'page' : undefined}
          >
            {name}
          </a>
        ))}
      </nav>
      <div key={shown.section} class="inspector-body">
        <shown.Panel />
      </div>
    </div>
  );
}
