import { expect, it, onTestFinished } from 'vitest';
import { Project } from '../../scripts/godot-project.mjs';

it('plays the example through its five levels, with more enemies as they rise', async () => {
  const project = new Project();
  onTestFinished(() => project.remove());
  await project.import();
  const { output, errors } = await project.run('example', {}, { width: 640, height: 360, fps: 20 });
  expect(errors).toEqual([]);
  expect(output.map(({ room, level }) => `${room} ${level}`)).toEqual(['START 1', 'COMBAT 2', 'COMBAT 3', 'ELITE 4', 'BOSS 5']);
  expect(output[0].enemies).toBe(0);
  expect(output[4].enemies).toBeGreaterThan(output[1].enemies);
});
