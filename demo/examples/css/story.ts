import type { LevelName, RoomType } from 'tension-engine';

export interface Passage {
  text: string;
  level: LevelName;
  room?: RoomType;
  cue?: string;
  /** What the reader may do, and the passage that it leads to. */
  choices: Record<string, string>;
}

export const STORY: Record<string, Passage> = {
  dusk: {
    text: 'The lamp is lit and the kettle is on. Far out, one ship is making for home on a flat sea.',
    level: 'relaxed',
    room: 'REST',
    choices: { 'Tap the barometer': 'glass', 'Doze by the stove': 'dark' },
  },
  glass: {
    text: 'The needle drops as you watch. Outside, the gulls have all gone inland.',
    level: 'normal',
    choices: { 'Climb to the lamp': 'stairs', 'It will pass': 'dark' },
  },
  stairs: {
    text: 'Ninety steps up, the wind has found a voice. The ship has lost her topsail and is drifting toward the reef.',
    level: 'tense',
    choices: { 'Turn the lens by hand': 'lens', 'Go down for more oil': 'dark' },
  },
  dark: {
    text: 'A pane bursts overhead. The flame gutters, and a red distress rocket climbs over the water.',
    level: 'crisis',
    cue: 'hit',
    choices: { 'Run for the lamp': 'lens' },
  },
  lens: {
    text: 'The storm is on top of you. You hold the beam on the one gap in the reef, and your arms are giving out.',
    level: 'extreme',
    room: 'BOSS',
    choices: { 'Hold on': 'dawn', 'Let go': 'wreck' },
  },
  dawn: {
    text: 'She slips through with a yard to spare. By morning there is nothing left of the night but wet stone.',
    level: 'relaxed',
    room: 'REST',
    cue: 'victory',
    choices: { 'Another evening': 'dusk' },
  },
  wreck: {
    text: 'The beam swings wide. You hear timber on rock, and then oars: you had better light the landing.',
    level: 'tense',
    cue: 'defeat',
    choices: { 'Another evening': 'dusk' },
  },
};
