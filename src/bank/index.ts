// A bank: a profile and its music as plain JSON and Ogg files, for engines that cannot run the library.
import { parseProfile, type ProfileInput } from '../core/profile/index.js';
import { type BankManifest, type BankSound, LEAD, SAMPLE_RATE } from './manifest.js';
import { bankProfile, formatJson } from './profile.js';
import { encodeOgg, fingerprint, type Samples } from './samples.js';
import { situationsOf } from './situations.js';
import {
  AMBIENCE,
  type BankMusic,
  renderBed,
  renderHeartbeat,
  renderPiece,
  renderStinger,
} from './sounds.js';

/** A piece takes about as long to render as this many short sounds. */
const PIECE_WORK = 5;

/** Resolves to the bank's files, by name. */
export async function renderBank(
  input: ProfileInput,
  music: BankMusic,
  onProgress: (share: number) => void,
): Promise<Record<string, Uint8Array>> {
  const profile = parseProfile(input);
  const situations = await situationsOf(profile, music.score);
  const cues = Object.entries({ ...profile.audio.stingers, ...music.score?.stingers });
  const beds = Object.keys(AMBIENCE) as (keyof typeof AMBIENCE)[];
  const work = PIECE_WORK * situations.length + cues.length + beds.length;
  let done = 0;

  const files: Record<string, Uint8Array> = {};
  const store = async (name: string, samples: Samples): Promise<BankSound> => {
    // Names come from the user, and must differ even where a file system ignores case.
    const stem = name.toLowerCase().replace(/[^a-z\d]+/g, '_');
    const file = `${stem}${`${stem}.ogg` in files ? `_${done}` : ''}.ogg`;
    files[file] = await encodeOgg(samples, music.signal);
    return { file };
  };
  const manifest: BankManifest = {
    version: 1,
    sampleRate: SAMPLE_RATE,
    lead: LEAD,
    music: [],
    ambience: {},
    heartbeat: await store('heartbeat', await renderHeartbeat(profile, music)),
    stingers: {},
    pieces: {},
  };

  const names = new Map<string, string>();
  for (const situation of situations) {
    const { rule, level } = situation;
    const { samples, piece } = await renderPiece(situation, music);
    const print = fingerprint(samples);
    if (!names.has(print)) {
      const { file } = await store([...rule.moods, rule.room ?? 'level', level].join(' '), samples);
      names.set(print, file.slice(0, -'.ogg'.length));
      manifest.pieces[names.get(print)!] = { file, ...piece };
    }
    manifest.music.push({ piece: names.get(print)!, ...rule });
    onProgress((done += PIECE_WORK) / work);
  }
  for (const bed of beds) {
    const { samples, loopStart } = await renderBed(profile, bed, music);
    manifest.ambience[bed] = { ...(await store(bed, samples)), loopStart };
    onProgress(++done / work);
  }
  for (const [cue, stinger] of cues) {
    const samples = stinger && (await renderStinger(profile, cue, music));
    const { quantize = 'now', cooldown = 0 } = stinger ?? {};
    if (samples) manifest.stingers[cue] = { ...(await store(`stinger ${cue}`, samples)), quantize, cooldown };
    onProgress(++done / work);
  }

  const encode = (data: unknown): Uint8Array => new TextEncoder().encode(formatJson(data));
  return { ...files, 'bank.json': encode(manifest), 'profile.json': encode(bankProfile(profile)) };
}
