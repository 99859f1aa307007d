// Every request here goes over loopback to the server that the test started. Only its headers name other places.
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { startServer } from '../../../src/cli/tune/server.js';
import { atTempo, serve, soon } from '../../live/support.js';

async function get({ port }, path = '/', headers = {}, method = 'GET') {
  const [response] = await once(
    request({ host: '127.0.0.1', port, path, headers, method, agent: false }).end(),
    'response',
  );
  return {
    status: response.statusCode,
    headers: response.headers,
    text: (await response.toArray()).join(''),
  };
}

/** The status of a page and of both sockets, for the same headers. */
async function statuses(server, headers, query = '') {
  const upgrade = (path) =>
    server.connect(path + query, { headers }).then(
      () => 200,
      ({ message }) => +/\d+/.exec(message)[0],
    );
  return [
    ...new Set([
      (await get(server, `/${query}`, headers)).status,
      await upgrade('/'),
      await upgrade('/workbench'),
    ]),
  ];
}

describe('access', () => {
  test.each([
    [200, {}],
    [200, { origin: 'http://localhost:5173', host: 'localhost:1' }],
    [200, { origin: 'https://127.0.0.1' }],
    [200, { origin: 'http://[::1]:3000', host: '[::1]:1' }],
    [200, { origin: 'http://game.localhost:8080' }],
    [403, { origin: 'https://game.example' }],
    [403, { origin: 'http://localhost.example' }],
    [403, { origin: 'http://127.0.0.1.example' }],
    [403, { origin: 'http://192.168.1.20:5173' }],
    [403, { origin: 'null' }],
    [403, { host: 'game.example' }],
    [403, { host: 'game.example@localhost' }],
  ])('is %i for %j', async (status, headers) => {
    const server = await serve();
    expect([server.address, await statuses(server, headers)]).toEqual(['127.0.0.1', [status]]);
    expect(server.lines.filter((line) => line.startsWith('Refused'))).toHaveLength(status === 403 ? 1 : 0);
  });

  test('from the network needs the token, and still a local origin and host', async () => {
    const server = await serve({ token: 'secret', profile: atTempo(71) });
    const phone = { origin: 'http://192.168.1.20:5173', host: '192.168.1.20:1' };
    expect(server.address).toBe('0.0.0.0');
    expect(await statuses(server, phone, '?token=secret')).toEqual([200]);
    for (const query of ['', '?token=', '?token=secre']) {
      expect(await statuses(server, phone, query)).toEqual([403]);
      expect(await statuses(server, {}, query)).toEqual([403]);
    }
    expect(await statuses(server, { origin: 'https://game.example' }, '?token=secret')).toEqual([403]);
    expect(await statuses(server, { host: 'game.example' }, '?token=secret')).toEqual([403]);

    const cookie = (await get(server, '/?token=secret')).headers['set-cookie'][0].split(';')[0];
    expect(await statuses(server, { ...phone, origin: `http://${phone.host}`, cookie })).toEqual([200]);
    expect(await statuses(server, { ...phone, cookie })).toEqual([403]);
    await soon(
      server.game(undefined, { url: `http://127.0.0.1:${server.port}/?token=secret#/tune` }).tempo,
    ).toBe(71);
  });

  test("is only to the workbench's own files", async () => {
    const server = await serve({ profile: '{}' });
    expect(await get(server)).toMatchObject({
      text: 'The workbench',
      headers: { 'content-security-policy': "frame-ancestors 'none'" },
    });
    for (const path of [
      '/profile.json',
      '/../profile.json',
      '/%2e%2e/profile.json',
      '/..%2fprofile.json',
      '/%',
      '/%00',
    ])
      expect([path, (await get(server, path)).status]).toEqual([path, 404]);
    expect((await get(server, '/index.html', {}, 'PUT')).status).toBe(405);
    expect((await get(server, '/', { range: 'bytes=9-2' })).text).toBe('The workbench');
  });
});

test('a taken port and a missing folder are named', async () => {
  const { port, folder, file } = await serve();
  const start = (options) => startServer({ folder, file, port, log() {}, ...options });
  await expect(start({})).rejects.toThrow(new RegExp(`port ${port} is taken.*--port`));
  await expect(start({ file: join(folder, 'none', 'p.json') })).rejects.toThrow(
    'p.json: no such file or folder',
  );
  await expect(start({ file: folder })).rejects.toThrow('this is not a file');
});

const save = { type: 'save', text: atTempo(99), author: 'me', revision: 1 };
test.each([
  ['too large', '/workbench', JSON.stringify({ ...save, text: save.text.padEnd(4_000_001) }), 1009],
  ['not JSON', '/workbench', '{', 1008],
  ['binary', '/workbench', Buffer.from(JSON.stringify(save)), 1008],
  ['a save with a path', '/workbench', JSON.stringify({ ...save, path: 'other.json' }), 1008],
  ['an invalid profile', '/workbench', JSON.stringify({ ...save, text: '{"bpm":3}' }), 1008],
  [
    'a value out of range',
    '/workbench',
    '{"type":"request","game":1,"request":{"type":"override","value":7}}',
    1008,
  ],
  [
    'a command that is not offered',
    '/workbench',
    '{"type":"request","game":1,"request":{"type":"reset"}}',
    1008,
  ],
  ['a save from a game', '/', JSON.stringify(save), 1008],
  ['a log before hello', '/', '{"type":"log","rooms":[],"cues":[],"errors":[]}', 1008],
])('a message that is %s ends its connection, and changes nothing', async (_name, path, message, code) => {
  const server = await serve({ profile: atTempo(71) });
  const { socket } = await server.connect(path);
  socket.send(message);
  expect((await once(socket, 'close'))[0]).toBe(code);
  expect((await server.workbench()).file()).toMatchObject({ state: 'saved', text: atTempo(71) });
  expect(server.lines.at(-1)).toMatch(/^Closed a connection: /);
});

describe('the profile file', () => {
  test('is created by the first change, alone, and the last change is written on closing', async () => {
    const server = await serve();
    const workbench = await server.workbench();
    expect([workbench.file().state, existsSync(server.file)]).toEqual(['missing', false]);
    for (let bpm = 60; bpm <= 90; bpm++) workbench.save(atTempo(bpm));
    await soon(() => (workbench.file().pending ?? workbench.file()).text).toBe(atTempo(90));
    await server.stop();
    expect([server.read(), readdirSync(server.project)]).toEqual([
      atTempo(90),
      ['profile.json', 'workbench'],
    ]);
  });

  test.each(['', '{"bpm": [[0, ', '{"bpm": 3}', '{"version": 2}'])(
    'as %j is reported, and neither applied nor overwritten',
    async (broken) => {
      const server = await serve({ profile: atTempo(71) });
      const [{ tempo }, workbench] = [server.game(), await server.workbench()];
      await soon(tempo).toBe(71);
      writeFileSync(server.file, broken);
      await soon(() => workbench.file().state).toBe('invalid');
      expect(tempo()).toBe(71);
      expect(server.lines.at(-1)).toMatch(/profile.json is not applied, and is left as it is: .+/);
      workbench.save(atTempo(72));
      await soon(tempo).toBe(72);
      await server.stop();
      expect(server.read()).toBe(broken);
    },
  );

  test('that belongs to something else is never overwritten, and is taken up once it is a profile', async () => {
    const server = await serve({ profile: '{"name":"my-game"}' });
    const [{ tempo }, workbench] = [server.game(), await server.workbench()];
    workbench.save(atTempo(72));
    await sleep(300);
    expect([workbench.file().state, server.read()]).toEqual(['invalid', '{"name":"my-game"}']);
    // As an editor on Windows may save it: beside the file, in UTF-16, then renamed.
    writeFileSync(`${server.file}~`, `\ufeff${atTempo(73)}`, 'utf16le');
    renameSync(`${server.file}~`, server.file);
    await soon(tempo).toBe(73);
  });

  test('keeps an editor’s change over one that is not yet written, and over one that has not heard of it', async () => {
    const server = await serve({ profile: atTempo(71) });
    const workbench = await server.workbench();
    const { revision } = workbench.file();
    workbench.save(atTempo(72));
    await once(workbench.socket, 'message');
    writeFileSync(server.file, atTempo(173));
    await soon(workbench.file).toMatchObject({ state: 'saved', text: atTempo(173) });
    workbench.save(atTempo(74), 'me', revision);
    await once(workbench.socket, 'message');
    await server.stop();
    expect(server.read()).toBe(atTempo(173));
  });

  test('that is not UTF-8 is never rewritten', async () => {
    const server = await serve();
    const bytes = Buffer.from('{"moods":{"caf\xe9":{}}}', 'latin1');
    writeFileSync(server.file, bytes);
    const workbench = await server.workbench();
    await soon(() => workbench.file().problem).toContain('Save it as UTF-8');
    workbench.save(atTempo(72));
    await soon(() => workbench.file().pending).not.toBeNull();
    await server.stop();
    expect(server.read()).toBe(bytes.toString());
  });

  test('that cannot be written is reported, and is tried again', async () => {
    const server = await serve();
    const workbench = await server.workbench();
    rmSync(server.project, { recursive: true });
    workbench.save(atTempo(72));
    await soon(workbench.file).toMatchObject({ state: 'unwritable', problem: 'no such file or folder' });
    mkdirSync(server.project);
    await soon(() => workbench.file().state).toBe('saved');
    expect(server.read()).toBe(atTempo(72));
  });
});
