// A game that knows the engine only as an installed package. Its page's query gives the command's address.
import { TensionBus } from 'tension-engine';
import { connectWorkbench } from 'tension-engine/live';
import profile from './profile.json';

const bus = new TensionBus({ profile });
if (import.meta.env.DEV)
  connectWorkbench(bus, { url: new URLSearchParams(location.search).get('url') ?? undefined });
if (import.meta.hot) import.meta.hot.accept('./profile.json', () => {});

bus.setTension(3, 'CRYPT');
bus.bind('moths', () => 0.2 + 0.15 * Math.sin(bus.frame.time));
bus.bind('darkness', () => 0.1 + 0.05 * Math.sin(bus.frame.time * 2.7));

let last = performance.now();
requestAnimationFrame(function draw(now) {
  document.querySelector('output').value = bus.update(Math.max(0, now - last) / 1000).bpm.toFixed(0);
  last = now;
  requestAnimationFrame(draw);
});
globalThis.bus = bus;
