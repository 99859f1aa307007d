// Runs in an empty project that has the package and none of its peers: the command must serve the whole workbench.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';

const args = ['node_modules/tension-engine/dist/cli/main.js', 'tune', '--port', '0', '--json'];
const command = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
try {
  const [printed] = await once(command.stdout, 'data');
  const { url } = JSON.parse(printed);
  const script = /<script .*src="(.+?)"/.exec(await (await fetch(url)).text())[1];
  assert.match(await (await fetch(new URL(script, url))).text(), /WebSocket/);
} finally {
  command.kill();
}
