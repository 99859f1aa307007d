// The add-on's cost in Godot itself. It is left out where there is no Godot.
import { findGodot, Project } from '../scripts/godot-project.mjs';
import { median } from '../scripts/median.mjs';

const FRAME = 1e6 / 60;

export default async function () {
  if (!findGodot()) return [];
  const project = new Project();
  await project.import();
  const { output } = await project.run('speed', {}).finally(() => project.remove());
  const share = (name) => ({ value: (100 * median(output[name])) / FRAME, unit: '% of a 60 Hz frame' });
  return [
    { name: 'an update with eight sources', ...share('update'), atMost: 1 },
    { name: 'the same, with two moods', ...share('moods') },
    { name: "the lighting's script, at rest", ...share('lighting') },
    { name: 'the same, with eight flickering lights', ...share('lights') },
  ];
}
