import type Phaser from 'phaser';

/** What `connectPhaser` needs of a `TensionAudio`. It is spelled out, so that this entry imports no audio. */
export interface GameAudio {
  readonly state: string;
  input(channel: 'effects'): AudioNode;
  on(type: 'state', listener: (state: string) => void): unknown;
  dispose(): void;
}

/**
 * Makes the audio on Phaser's context, between Phaser's sounds and its mute and volume. A game whose Phaser has no
 * Web Audio gets it on a context of its own.
 */
export function shareSound<Audio extends GameAudio>(
  manager: Phaser.Game['sound'],
  create: (output: { context?: AudioContext; destination?: AudioNode }) => Audio,
): Audio {
  if (!manager || !('masterMuteNode' in manager)) return create({});
  const { context, destination } = manager;
  const audio = create({ context, destination });
  if (audio.state === 'disposed') return audio;

  // Each sound connects to the manager's destination as it is made, and stays there.
  const sounds = new GainNode(context);
  manager.destination = sounds;
  for (const { pannerNode } of manager.getAll<Phaser.Sound.WebAudioSound>()) {
    pannerNode?.disconnect();
    pannerNode?.connect(sounds);
  }
  sounds.connect(audio.input('effects'));
  audio.on('state', (state) => {
    if (state !== 'disposed') return;
    sounds.disconnect();
    sounds.connect(destination);
    if (manager.destination === sounds) manager.destination = destination;
  });
  return audio;
}
