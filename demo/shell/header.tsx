import type { JSX } from 'preact';
import { isServedByCommand } from '../base/mode.js';
import type { Choice } from '../state/choice.js';
import { changeSettings, settings } from '../state/settings.js';
import { Icon, type IconName } from '../ui/icon.js';
import mark from './mark.svg';
import { route, VIEWS } from '../state/route.js';

const SETTINGS: { key: keyof Choice; label: string; icon: IconName }[] = [
  { key: 'sound', label: 'Sound', icon: 'sound' },
  { key: 'flashes', label: 'Flashes', icon: 'flash' },
  { key: 'motion', label: 'Motion', icon: 'motion' },
];

export function Header(): JSX.Element {
  // The command serves no example pages, and only the command can reach a game.
  const views = Object.entries(VIEWS).filter(([view]) => view !== 'live' || isServedByCommand);
  return (
    <header class="header">
      <a class="brand" href="#/tune">
        <img src={mark} alt="" width="28" height="28" />
        tension-engine
      </a>
      <nav aria-label="Views">
        {views.map(([view, label]) => (
          <a key={view} href={`#/${view}`} aria-current={route.value.view === view ? 'page' : undefined}>
            {label}
          </a>
        ))}
        {!isServedByCommand && (
          <a href="./examples/index.html">
            Examples
            <Icon name="outward" />
          </a>
        )}
      </nav>
      <div class="settings" role="group" aria-label="Comfort settings">
        {SETTINGS.map(({ key, label, icon }) => (
          <button
            key={key}
            class="setting"
            role="switch"
            aria-checked={settings.value[key]}
            aria-label={label}
            title={`${label}: ${settings.value[key] ? 'on' : 'off'}`}
            onClick={() => changeSettings({ [key]: !settings.value[key] })}
          >
            <Icon name={icon} />
            <span>{label}</span>
          </button>
        ))}
      </div>
    </header>
  );
}
