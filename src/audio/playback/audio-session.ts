import { expectThat } from '../../core/errors.js';

/** How Safari treats the page's sound. `playback` ignores the silent switch; `ambient` mixes with other apps. */
export type AudioSessionType =
  | 'auto'
  | 'ambient'
  | 'playback'
  | 'play-and-record'
  | 'transient'
  | 'transient-solo';

const TYPES = ['auto', 'ambient', 'playback', 'play-and-record', 'transient', 'transient-solo'];

export function expectSessionType(type: AudioSessionType | undefined): void {
  const accepted = `one of ${TYPES.join(', ')}`;
  expectThat(type === undefined || TYPES.includes(type), 'TensionAudio: audioSession', accepted, type);
}

/** Sets the page's audio session, where there is one. Returns the function that puts it back. */
export function setSessionType(type: AudioSessionType | undefined): () => void {
  const { audioSession } = navigator as { audioSession?: { type: string } };
  if (!type || !audioSession) return () => {};
  const before = audioSession.type;
  audioSession.type = type;
  return () => {
    if (audioSession.type === type) audioSession.type = before;
  };
}
