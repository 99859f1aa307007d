import { describeMidi, type MidiDescription, renderAudio } from 'tension-engine/audio';
import { loudness, slice } from '../../tests/audio/support/analysis.js';

const LEVELS = [1, 2, 3, 4, 5];
/** Seconds at each level, and how many of them the bus is given to get there. */
const [STAY, SETTLING] = [15, 3];
/** A held note has become background after this many beats. */
const HEARD_FOR = 8;

/** The most bars in a row in which the file plays, and nothing of it is heard at level 1. */
function longestBare({ bars, tracks }: MidiDescription): number {
  const all = tracks.flatMap(({ notes }) => notes);
  const leading = tracks.flatMap(({ role, notes, leads }) =>
    notes.filter(
      ({ beat }) => role === 'tune' || leads.some(({ start, end }) => beat >= start && beat < end),
    ),
  );
  let [run, longest] = [0, 0];
  for (const { start, beats } of bars) {
    const sounds = ({ beat, length }: (typeof all)[number]): boolean =>
      beat < start + beats && beat + Math.min(length, HEARD_FOR) > start;
    run = all.some(sounds) && !leading.some(sounds) ? run + 1 : 0;
    longest = Math.max(longest, run);
  }
  return longest;
}

/** Plays a file up through the levels, and gives the loudness of each. */
export async function survey(url: string): Promise<{ bareBars: number; lufs: number[] }> {
  const file = await (await fetch(url)).blob();
  const levels = LEVELS.flatMap((level): [number, number][] => [
    [(level - 1) * STAY + 0.01, level],
    [level * STAY, level],
  ]);
  const sound = await renderAudio(
    { duration: LEVELS.length * STAY, levels },
    {
      sampleRate: 22050,
      files: { file },
      volumes: { ambient: 0, heartbeat: 0, stingers: 0 },
      score: { version: 1, builtIn: { riser: false }, sections: { a: { midi: 'file', arrange: true } } },
    },
  );
  return {
    bareBars: longestBare(await describeMidi(file, { arrange: true })),
    lufs: LEVELS.map((level, i) => loudness(slice(sound, i && i * STAY + SETTLING, level * STAY))),
  };
}
