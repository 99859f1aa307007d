// How far the darkest rendered frame lies from each tapped heartbeat, over 30 s in which the tempo never rests.
// It compares what leaves the browser, so the delays of a real screen and real speakers are not in it.
import { median } from '../scripts/median.mjs';
import { heartbeats, judge } from '../tests/visual/sync/judge.js';
import { record } from '../tests/visual/sync/record.js';

const LATENCIES = [0, 0.22];
const FRAME = 1000 / 60;

export default async function run(): Promise<object[]> {
  const take = await record(LATENCIES, 2, (_, seconds) => seconds > 30);
  const times = heartbeats(take);
  return LATENCIES.flatMap((latency, screen) => {
    const all = judge(times, take.frames[screen]!, latency);
    // A frame that was never rendered says nothing of the pulse.
    const beats = all.filter(({ frameTime }) => frameTime * 1000 < 1.25 * FRAME);
    const errors = beats.map(({ error }) => error * 1000);
    const tempos = beats.map(({ bpm }) => bpm);
    const name = `latency ${latency} s`;
    return [
      {
        name: `${name}, heartbeats judged at 60 Hz`,
        value: beats.length,
        unit: `of ${times.length}`,
        atLeast: 20,
      },
      { name: `${name}, slowest`, value: Math.min(...tempos), unit: 'BPM' },
      { name: `${name}, fastest`, value: Math.max(...tempos), unit: 'BPM' },
      { name: `${name}, pulse after heartbeat, median`, value: median(errors), unit: 'ms' },
      { name: `${name}, either way, worst`, value: Math.max(...errors.map(Math.abs)), unit: 'ms' },
      {
        name: `${name}, the same in frames as they came`,
        value: Math.max(...beats.map(({ error, frameTime }) => Math.abs(error) / frameTime)),
        unit: 'frames',
        atMost: 1,
      },
    ];
  });
}
