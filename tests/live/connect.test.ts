import { writeFileSync } from 'node:fs';
import { parseRecording, Recorder, Replay, TensionBus } from 'tension-engine';
import { connectWorkbench } from 'tension-engine/live';
import { expect, onTestFinished, test, vi } from 'vitest';
import { atTempo, serve, soon } from './support.js';

test('the game gets the file on connecting, then the workbench’s changes, then the editor’s', async () => {
  const server = await serve({ profile: atTempo(71) });
  const [{ tempo }, workbench] = [server.game(), await server.workbench()];
  await soon(tempo).toBe(71);
  workbench.save(atTempo(72));
  await soon(tempo).toBe(72);
  await soon(server.read).toBe(atTempo(72));
  writeFileSync(server.file, atTempo(173));
  await soon(tempo).toBe(173);
  await soon(() => workbench.file().text).toBe(atTempo(173));
});

test('with no file, the game keeps its own profile and offers it', async () => {
  const server = await serve();
  const { tempo } = server.game(new TensionBus({ profile: JSON.parse(atTempo(99)) }));
  const workbench = await server.workbench();
  await soon(() => workbench.latest('own')).toMatchObject({ hadFile: false });
  expect([tempo(), JSON.parse(workbench.latest('own').profile).bpm]).toEqual([99, [[0, 99]]]);
});

test("the moods and curves of a game's code survive the file, are offered, and can be tuned", async () => {
  const server = await serve({ profile: atTempo(71) });
  const own = { curves: { speed: [[0, 5]] }, moods: { cave: { fade: 0, modify: { muffle: 0.3 } } } };
  const { bus, tempo } = server.game(new TensionBus({ profile: { ...JSON.parse(atTempo(71)), ...own } }));
  bus.setMood('cave');
  const workbench = await server.workbench();
  await soon(() => workbench.latest('own')?.profile).toBe(JSON.stringify(own));
  bus.setProfile({ audio: { key: 'F' } });
  workbench.save(JSON.stringify({ moods: { cave: { modify: { muffle: 0.9, tempo: 2 } } } }));
  await soon(tempo).toBe(60);
  expect(bus.update(0)).toMatchObject({ bpm: 120, curves: { speed: 5 }, moods: { cave: 1 } });
  workbench.save('{}');
  await soon(() => bus.profile.moods.cave).toEqual(own.moods.cave);
  expect(bus.profile.audio.key).toBe('F');
  await soon(() => JSON.parse(workbench.latest('own').profile).audio).toEqual({ key: 'F' });
});

test('a workbench sees the value, sources, moods, rooms, cues and errors, also from before it came', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const server = await serve({ profile: '{}' });
  const { bus } = server.game();
  bus.setTension(3, 'Crypt');
  bus.addSource('x'.repeat(9000), 0.25, { decayRate: 0 });
  bus.setMood('underwater', 0.5, { fade: 0 });
  for (let i = 0; i < 3; i++) bus.setMood('lava');
  bus.cue('hit');
  const { value } = bus.update(0.1);
  const workbench = await server.workbench();
  await soon(() => workbench.latest('log')).toMatchObject({
    rooms: [{ text: 'CRYPT, level 3' }],
    cues: [{ text: 'hit' }],
    errors: [{ text: expect.stringContaining('"lava"'), count: 3 }],
  });
  expect(workbench.latest('status')).toMatchObject({
    value,
    room: { type: 'CRYPT', level: 3 },
    explanation: { sources: [{ name: 'x'.repeat(500), amount: 0.25 }] },
    moods: expect.arrayContaining([{ name: 'underwater', weight: 0.5, held: null }]),
  });
  // The link does not count as the game's error listener.
  expect(warn).toHaveBeenCalledOnce();
  await soon(() => workbench.latest('status')).toMatchObject({ activity: 'stopped' });
});

test.each([
  'the workbench closes',
  'the workbench stops answering',
  'the command stops',
  'the link is disposed',
])('an override, a mood, a pause and a landing end when %s', async (how) => {
  const isSilent = how.endsWith('answering');
  const server = await serve(isSilent ? { pingMilliseconds: 300 } : {});
  const [{ bus, link }, workbench] = [server.game(), await server.workbench()];
  const held = () => [
    bus.explain().override,
    bus.explain().moods.some(({ target }) => target > 0),
    bus.paused,
    !!bus.anticipation,
  ];
  await workbench.ask({ type: 'override', value: 0.8 });
  await workbench.ask({ type: 'mood', name: 'underwater', weight: 1 });
  await workbench.ask({ type: 'pause', paused: true });
  await workbench.ask({ type: 'anticipate', level: 5, roomType: 'BOSS', bars: 2 });
  await soon(held).toEqual([0.8, true, true, true]);
  if (isSilent) workbench.socket.pause();
  else if (how.endsWith('closes')) workbench.socket.close();
  else if (how.endsWith('stops')) await server.stop();
  else link.dispose();
  await soon(held).toEqual([null, false, false, false]);
});

test('one workbench leaving does not end what another holds', async () => {
  const server = await serve();
  const [{ bus }, first, second] = [server.game(), await server.workbench(), await server.workbench()];
  await first.ask({ type: 'mood', name: 'underwater', weight: 1 });
  await second.ask({ type: 'override', value: 1 });
  await soon(() => [bus.explain().override, bus.explain().moods.length]).toEqual([1, 1]);
  first.socket.close();
  await soon(() => bus.explain().moods).toEqual([]);
  expect(bus.explain().override).toBe(1);
});

test('a hold ends with its mood', async () => {
  const server = await serve({ profile: '{"moods":{"cave":{}}}' });
  const [{ bus }, workbench] = [server.game(), await server.workbench()];
  const recorder = new Recorder(bus);
  const marks = () =>
    recorder.recording().events.flatMap((event) => (event.type === 'mark' ? event.kind : []));
  await workbench.ask({ type: 'mood', name: 'cave', weight: 1 });
  await soon(marks).toEqual(['hold-start']);
  workbench.save('{"moods":{"cavern":{}}}');
  await soon(marks).toEqual(['hold-start', 'hold-end']);
});

test.each([
  ['never loaded', {}, false],
  ['loaded', { moods: { cave: {} } }, true],
])('a game tells whether it has %s the file', async (_, profile, hadFile) => {
  const server = await serve({ profile: '{"moods":{"cave":{}}}' });
  server.game(new TensionBus({ profile }));
  const workbench = await server.workbench();
  await soon(() => workbench.latest('own')).toMatchObject({ hadFile });
});

test('a game finds a command that starts later, or starts again', async () => {
  const server = await serve({ profile: atTempo(71) });
  await server.stop();
  const { tempo } = server.game();
  await server.restart();
  await soon(tempo).toBe(71);
  await server.stop();
  writeFileSync(server.file, atTempo(72));
  await server.restart();
  await soon(tempo).toBe(72);
});

test('a cue is fired, and a recording larger than a message arrives whole and replays', async () => {
  const server = await serve();
  const bus = new TensionBus();
  const [recorder, cues] = [new Recorder(bus), []];
  server.game(bus, { recorder });
  bus.on('cue', (name) => cues.push(name));
  const [workbench, other] = [await server.workbench(), await server.workbench()];
  await workbench.ask({ type: 'override', value: 0.7 });
  await workbench.ask({ type: 'cue', name: 'reward' });
  await soon(() => cues).toEqual(['reward']);
  for (let i = 0; i < 9000; i++) recorder.mark('death', '"é'.repeat(100) + 'x'.repeat(200));
  const { value } = bus.update(0.2);

  await workbench.ask({ type: 'sendRecording' });
  await soon(() => workbench.all('recording').length - workbench.latest('recording')?.parts).toBe(0);
  const text = workbench
    .all('recording')
    .map((part) => part.text)
    .join('');
  expect(text.length).toBeGreaterThan(4_000_000);
  expect(text).toBe(JSON.stringify(recorder.recording()));
  const replay = new Replay(parseRecording(text));
  replay.advance(replay.duration);
  expect(replay.bus.frame.value).toBeCloseTo(value, 3);
  expect(other.all('recording')).toEqual([]);
});

test('a second link for a bus takes the place of the first, and disposing the bus ends it', async () => {
  const server = await serve();
  const [{ bus }, workbench] = [server.game(), await server.workbench()];
  const present = () =>
    workbench.all('hello').length - workbench.messages.filter(({ type }) => type === 'left').length;
  await soon(present).toBe(1);
  server.game(bus);
  await soon(() => [workbench.all('hello').length, present()]).toEqual([2, 1]);
  bus.dispose();
  await soon(present).toBe(0);
});

test('bad arguments are refused by name', () => {
  expect(() => connectWorkbench({})).toThrow('connectWorkbench: bus: expected a TensionBus');
  expect(() => connectWorkbench(new TensionBus(), { port: 1 })).toThrow('any of url, recorder');
  expect(() => connectWorkbench(new TensionBus(), { url: '8367' })).toThrow(
    'options.url: expected the address',
  );
  expect(() => connectWorkbench(new TensionBus(), { recorder: {} })).toThrow('expected a Recorder');
});
