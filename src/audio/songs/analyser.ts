// The page's side of the analysis.
import { textAt } from '../assets/formats/bytes.js';
import { readHeader } from '../assets/formats/header.js';
import { decodeFile, expectNoLonger, LONGEST_SONG } from '../assets/decode.js';
import type { SongDescription, SongSamples, DescribeSongOptions } from '../score/song-types.js';
import { moving } from '../worker/job.js';
import { JobRunner } from '../worker/job-runner.js';
import { inSlices, type SliceOptions, type Steps } from '../worker/slices.js';
import source from './analysis/analysis.jobs.js?jobs';
import { bySlices, type Recording, recordingOf, toRecording } from './recording.js';

const jobs = /* @__PURE__ */ new JobRunner(source, () => import('./analysis/analysis.jobs.js'));

function* copyOf(channels: readonly Int16Array[]): Steps<Int16Array[]> {
  const copies = channels.map(({ length }) => new Int16Array(length));
  for (const [side, data] of channels.entries())
    yield* bySlices(data.length, (from, to) => copies[side]!.set(data.subarray(from, to), from));
  return copies;
}

export async function describeRecording(
  { channels, sampleRate }: Recording,
  stated: DescribeSongOptions,
  options: SliceOptions = {},
): Promise<SongDescription> {
  const copies = await inSlices(copyOf(channels), options);
  return jobs.run('describe', moving({ channels: copies, sampleRate, stated }, copies), options);
}

export async function describeSamples(
  samples: SongSamples,
  stated: DescribeSongOptions,
): Promise<SongDescription> {
  return describeRecording(await inSlices(toRecording(samples)), stated);
}

export async function describeFile(file: Blob, stated: DescribeSongOptions): Promise<SongDescription> {
  if (typeof OfflineAudioContext !== 'function')
    throw new TypeError('only a browser can decode it. Pass its samples, as { sampleRate, channels }');
  const bytes = await file.arrayBuffer();
  if (textAt(new Uint8Array(bytes), 0, 4) === 'MThd')
    throw new TypeError('this is a MIDI file: use describeMidi');
  const header = readHeader(new Uint8Array(bytes));
  expectNoLonger(header.seconds, LONGEST_SONG);
  const decoded = await decodeFile(new OfflineAudioContext(1, 1, 44100), bytes, header, 'the file');
  expectNoLonger(decoded.duration, LONGEST_SONG);
  return describeRecording(await inSlices(recordingOf(decoded)), {
    ...stated,
    loop: stated.loop ?? decoded.loop,
  });
}
