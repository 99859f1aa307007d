import { parseRecording, Recorder, TensionBus, traceRecording } from 'tension-engine';
import { attachDebug } from 'tension-engine/debug';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { userEvent } from 'vitest/browser';
import { run } from '../support/bus.js';

let bus;
beforeEach(() => void (bus = new TensionBus()));
afterEach(() => {
  bus.dispose();
  vi.restoreAllMocks();
});

const root = () => document.querySelector('tension-debug').shadowRoot;
const find = (selector) => root().querySelector(selector);

/** Presses the button and opens the file that it offers. */
async function save() {
  let href;
  vi.spyOn(HTMLAnchorElement.prototype, 'click').mockImplementation(function () {
    href = this.href;
  });
  find('button').click();
  return traceRecording(parseRecording(await (await fetch(href)).arrayBuffer()));
}

describe('the debug overlay', () => {
  it('shows level, phase, beat and sources, with names as text', async () => {
    attachDebug(bus);
    bus.setTension(3, 'ELITE');
    bus.bind('<img src=x>', () => 0.5);
    run(bus, 20);
    await expect
      .poll(() => find('details').textContent)
      .toMatch(/4 crisis0\.80spike · 140 BPMELITEbaseline0\.60<img src=x>0\.50/);
    expect(find('img')).toBeNull();
    expect(find('#beats').children[Math.floor(bus.beat()) % 4].className).toBe('now');
  });

  it('shows moods with their weights, and a pause', async () => {
    attachDebug(bus);
    bus.setMood('underwater', 0.4);
    run(bus, 1);
    await expect.poll(() => find('#moods').textContent).toBe('mood: underwater0.40');
    expect(find('#status').textContent).toBe('recovery · 56 BPM');
    bus.pause();
    await expect.poll(() => find('#moods').textContent).toContain('mood: paused1.00');
    expect(find('#status').textContent).toMatch(/^paused/);
  });

  it('graphs the value at its height', async () => {
    attachDebug(bus);
    bus.setTension(3);
    run(bus, 10);
    const canvas = find('canvas');
    const topOfInk = () =>
      canvas
        .getContext('2d')
        .getImageData(canvas.width - 10, 0, 1, canvas.height)
        .data.findIndex(Boolean) >> 2;
    await expect.poll(() => Math.abs(1 - topOfInk() / canvas.height - 0.6)).toBeLessThan(0.03);
  });

  it('overrides by keyboard without steering the game, and lets go when disposed', async () => {
    const overlay = attachDebug(bus);
    const gameKeys = vi.fn();
    window.addEventListener('keydown', gameKeys, { once: true });
    find('#slider').focus();
    await userEvent.keyboard('{End}');
    expect(run(bus, 2).level).toBe(5);
    expect(gameKeys).not.toHaveBeenCalled();
    overlay.dispose();
    expect([bus.explain().override, document.querySelector('tension-debug')]).toEqual([null, null]);
  });

  it("leaves the game's own override alone, and goes with its bus", () => {
    bus.override(4);
    attachDebug(bus).dispose();
    expect(bus.explain().override).toBe(0.8);
    attachDebug(bus);
    bus.dispose();
    expect(document.querySelector('tension-debug')).toBeNull();
  });

  it("saves its own recording, or the game's", async () => {
    const recorder = new Recorder(bus);
    run(bus, 1);
    recorder.mark('death');
    const overlay = attachDebug(bus);
    run(bus, 2);
    expect(await save()).toMatchObject({ duration: 2, marks: [] });
    overlay.dispose();
    attachDebug(bus, { recorder });
    expect(await save()).toMatchObject({ duration: 3, marks: [{ kind: 'death' }] });
  });

  it('refuses a bad option before it adds anything', () => {
    expect(() => attachDebug(bus, { corner: 'middle' })).toThrow(/corner: expected one of top-left/);
    expect(document.querySelector('tension-debug')).toBeNull();
  });
});
