import type { TensionBus } from '../core/bus/bus.js';
import { LEVEL_NAMES, toLevel } from '../core/levels.js';
import type { Graph } from './graph.js';
import { LEVEL_COLORS, STYLE } from './style.js';

const MAX_SOURCES = 8;

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function showRows(list: HTMLElement, rows: { name: string; amount: number }[]): void {
  while (list.children.length > rows.length) list.lastChild!.remove();
  rows.forEach(({ name, amount }, i) => {
    const item = (list.children[i] ??
      list.appendChild(make('li', {}, make('span'), make('span')))) as HTMLElement;
    item.firstChild!.textContent = name;
    item.lastChild!.textContent = amount.toFixed(2);
    item.style.setProperty('--fill', `${amount * 100}%`);
  });
}

/** The overlay's elements. They are built by hand and hold only text, so no name from a game can become markup. */
export class Panel {
  readonly host: HTMLElement = make('tension-debug' as 'div');
  readonly overriding: HTMLInputElement = make('input', { type: 'checkbox' });
  readonly slider: HTMLInputElement = make('input', {
    id: 'slider',
    type: 'range',
    min: '1',
    max: '5',
    step: '0.05',
    ariaLabel: 'Override level',
  });
  readonly save: HTMLButtonElement = make('button', { type: 'button' }, 'Save recording');
  readonly #level = make('span', { id: 'level' });
  readonly #value = make('span');
  readonly #status = make('span', { id: 'status' });
  readonly #room = make('div', { id: 'room' });
  readonly #beats = make(
    'span',
    { id: 'beats', ariaHidden: 'true' },
    ...Array.from({ length: 4 }, () => make('i')),
  );
  readonly #sources = make('ul', { ariaLabel: 'What makes the target' });
  readonly #moods = make('ul', { id: 'moods', ariaLabel: 'Moods' });
  readonly #canvas = make('canvas', {
    width: 468,
    height: 128,
    role: 'img',
    ariaLabel: 'Tension and stress over the last 30 seconds',
  });
  readonly #details: HTMLDetailsElement;

  constructor(open: boolean) {
    const body = make(
      'div',
      { id: 'body' },
      this.#canvas,
      make('div', { className: 'row' }, this.#status, this.#beats),
      this.#room,
      this.#sources,
      this.#moods,
      make('div', { className: 'row' }, make('label', {}, this.overriding, 'Override'), this.slider),
      this.save,
    );
    this.#details = make('details', { open }, make('summary', {}, this.#level, this.#value), body);
    const root = this.host.attachShadow({ mode: 'open' });
    // A constructed sheet, which a strict Content-Security-Policy allows where a <style> is refused.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
    root.append(this.#details);
  }

  show(bus: TensionBus, graph: Graph, isHeld: boolean): void {
    const { level, value, phase, room } = bus.frame;
    const color = LEVEL_COLORS[level - 1]!;
    this.#details.style.setProperty('--level', color);
    this.#level.textContent = `${level} ${LEVEL_NAMES[level - 1]}`;
    this.#value.textContent = value.toFixed(2);
    if (!this.#details.open) return;

    const { baseline, sources, playerFactor, ceiling, override, moods } = bus.explain();
    const coming = bus.anticipation;
    const beat = Math.floor((bus.bar() % 1) * 4);
    this.#status.textContent = `${bus.paused ? 'paused' : phase} · ${Math.round(bus.tempo())} BPM`;
    const when =
      coming && !bus.paused ? `in ${Math.max(0, coming.landBar - bus.bar()).toFixed(1)} bars` : 'waits';
    this.#room.textContent = room.type + (coming ? ` → ${coming.roomType} ${when}` : '');
    [...this.#beats.children].forEach((dot, i) => dot.classList.toggle('now', i === beat));
    graph.draw(this.#canvas, color);

    const shown = sources.length > MAX_SOURCES ? sources.sort((a, b) => b.amount - a.amount) : sources;
    const rest = shown.splice(MAX_SOURCES);
    const rows = [{ name: 'baseline', amount: baseline }, ...shown];
    if (rest.length > 0)
      rows.push({ name: `${rest.length} more`, amount: rest.reduce((sum, { amount }) => sum + amount, 0) });
    if (playerFactor !== 1) rows.push({ name: 'player factor ×', amount: playerFactor });
    if (override !== null && !isHeld) rows.push({ name: "the game's override", amount: override });
    if (ceiling < 1) rows.push({ name: 'ceiling', amount: ceiling });
    showRows(this.#sources, rows);
    showRows(
      this.#moods,
      moods.map(({ name, weight }) => ({ name: `mood: ${name}`, amount: weight })),
    );
    this.#moods.hidden = moods.length === 0;

    this.overriding.checked = isHeld;
    this.slider.valueAsNumber = toLevel(override ?? value);
  }
}
