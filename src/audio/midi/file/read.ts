import * as toneMidi from '@tonejs/midi';
import { clamp } from '../../../core/math.js';
import type { Beats } from '../../transport/types.js';
import { pitchClass, type Point, type Song, type Track } from '../song.js';
import { type ChannelTrack, readChannels } from './channels.js';
import { readEvents, textOf, type TimedEvent, type TimedFile } from './events.js';
import { findForm, type Landmarks } from './form.js';

// It is a CommonJS bundle, whose names Node finds only under `default`.
type ToneMidi = typeof toneMidi & { default?: typeof toneMidi };

const DEFAULT_BPM = 120;

/** Markers as sequencers and game tools spell them, and the controllers of RPG Maker (111) and EMIDI (116, 117). */
const LOOP_START = { text: /^(loop[\s_-]*(start|begin)?|\[)$/i, controllers: [111, 116] };
const LOOP_END = { text: /^(loop[\s_-]*end|\])$/i, controllers: [117] };

function findMarker(events: TimedEvent[], { text, controllers }: typeof LOOP_START): number | undefined {
  return events.find((event) =>
    event.type === 'marker' || event.type === 'cuePoint' || event.type === 'text'
      ? text.test(textOf(event))
      : event.type === 'controller' && controllers.includes(event.controllerType),
  )?.absoluteTime;
}

/** The opening tempo, unless another holds for three quarters of the piece, as after a slow introduction. */
function mainTempo(tempos: Point[], end: Beats): number {
  const beatsAt = new Map<number, Beats>();
  tempos.forEach(({ beat, value }, i) => {
    const beats = clamp(tempos[i + 1]?.beat ?? end, 0, end) - clamp(beat, 0, end);
    if (beats > 0) beatsAt.set(value, beats + (beatsAt.get(value) ?? 0));
  });
  return ([...beatsAt].find(([, beats]) => beats > 0.75 * end) ?? [...beatsAt][0]!)[0];
}

function ticksPerBeat({ header }: TimedFile, bpm: number): number {
  // A file that counts in frames of film has no beat but the one that its tempo gives.
  const ticks = header.ticksPerBeat ?? (header.framesPerSecond! * header.ticksPerFrame! * 60) / bpm;
  if (!(ticks > 0)) throw new TypeError('damaged MIDI file: it has no resolution');
  return ticks;
}

function noteRange(tracks: ChannelTrack[]): Pick<Landmarks, 'firstNote' | 'lastNote' | 'lastNoteEnd'> {
  const notes = tracks.flatMap((track) => track.notes);
  return {
    firstNote: Math.min(...tracks.map((track) => track.notes[0]!.beat)),
    lastNote: Math.max(...tracks.map((track) => track.notes.at(-1)!.beat)),
    lastNoteEnd: notes.reduce((end, note) => Math.max(end, note.beat + note.length), 0),
  };
}

/** A track goes by its own name, or by its instrument's where it has none or shares it with the other channels. */
function nameTracks(tracks: Omit<Track, 'name'>[]): Track[] {
  const taken = new Set<string>();
  return tracks.map((track) => {
    const isShared = tracks.some(
      (it) => it.writtenName === track.writtenName && it.programName !== track.programName,
    );
    const wanted = (isShared ? '' : track.writtenName) || track.programName;
    let name = wanted;
    for (let copy = 2; taken.has(name); copy++) name = `${wanted} ${copy}`;
    taken.add(name);
    return { ...track, name };
  });
}

/**
 * Reads a Standard MIDI File. @tonejs/midi gives the tempos, metres and instrument names. Notes and controllers are
 * taken from the events, since its tracks lose the volume and pan that come before a program change.
 */
export function readSong(bytes: ArrayBuffer): Song {
  const { Header, Track: ToneTrack } = (toneMidi as ToneMidi).default ?? toneMidi;
  const file = readEvents(bytes);
  const events = file.tracks.flat();
  const header = new Header({ header: file.header, tracks: [[], events.filter((event) => 'meta' in event)] });
  const written = header.tempos.filter(({ bpm }) => Number.isFinite(bpm));
  const resolution = ticksPerBeat(file, written[0]?.bpm ?? DEFAULT_BPM);
  const toBeats = (ticks: number | undefined): Beats | undefined => ticks && ticks / resolution;

  const channels = readChannels(file.tracks, (ticks) => ticks / resolution);
  const { origin, ...form } = findForm({
    ...noteRange(channels),
    metres: header.timeSignatures
      .map(({ ticks, timeSignature: [count = 0, unit = 0] }) => ({ beat: ticks / resolution, count, unit }))
      .filter(({ count, unit }) => count > 0 && unit > 0),
    fileEnd: events.reduce((end, event) => Math.max(end, event.absoluteTime), 0) / resolution,
    loopStart: toBeats(findMarker(events, LOOP_START)),
    loopEnd: toBeats(findMarker(events, LOOP_END)),
  });

  const shift = <Item extends { beat: Beats }>(items: readonly Item[]): Item[] =>
    items
      // A note that was played a hair before the first downbeat falls on it.
      .map((item) => ({ ...item, beat: Math.max(item.beat - origin, 0 - form.pickup) }))
      .filter((item) => item.beat < form.end);
  const tracks = channels
    .map((track) => ({
      ...track,
      notes: shift(track.notes),
      volume: shift(track.volume),
      pan: shift(track.pan),
      bend: shift(track.bend),
    }))
    .filter((track) => track.notes.length > 0)
    .map((track, i) => {
      const { instrument } = new ToneTrack([], header);
      instrument.number = track.notes[0]!.program;
      return { ...track, number: i + 1, programName: track.isDrums ? 'drums' : instrument.name };
    });

  const changes = file.header.ticksPerBeat ? written : written.slice(0, 1);
  const tempos = shift([
    { beat: 0, value: changes[0]?.bpm ?? DEFAULT_BPM },
    ...changes.map(({ ticks, bpm }) => ({ beat: ticks / resolution, value: bpm })),
  ]);
  const bpm = mainTempo(tempos, form.end);
  const sharps = events.find((event) => event.type === 'keySignature')?.key;
  return {
    ...form,
    tracks: nameTracks(tracks),
    bpm,
    tempo: tempos.map(({ beat, value }) => ({ beat, value: clamp(value / bpm, 1 / 8, 4) })),
    // Sequencers write C major when nobody has chosen a key.
    signature: sharps ? pitchClass(sharps * 7) : undefined,
  };
}
