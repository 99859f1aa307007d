import { DEFAULT_PLAYER_RULES } from '../player.js';
import type { Profile } from './types.js';
import { DEFAULT_LIGHT } from './light.js';
import { DEFAULT_SOUND } from './sound.js';

export const DEFAULT_PROFILE: Profile = {
  version: 1,
  glide: { rise: 1.5, fall: 4 },
  bpm: [
    [0, 60],
    [1, 160],
  ],
  mechanics: {
    relaxed: { difficulty: 'low', enemies: { min: 0, max: 2 }, reward: 'low' },
    normal: { difficulty: 'medium', enemies: { min: 2, max: 4 }, reward: 'medium' },
    tense: { difficulty: 'high', enemies: { min: 4, max: 6 }, reward: 'high' },
    crisis: { difficulty: 'max', enemies: { min: 6, max: 8 }, reward: 'very-high' },
    extreme: { difficulty: 'extreme', enemies: { min: 8, max: 12 }, reward: 'top' },
  },
  rooms: {
    BOSS: { cue: 'boss' },
    REST: { ceiling: 0, fall: 2 },
    SHOP: { ceiling: 0, fall: 2 },
    TITLE: { ceiling: 0, fall: 2 },
    VICTORY: { ceiling: 0, fall: 2, cue: 'victory' },
    DEFEAT: { ceiling: 0, fall: 2, cue: 'defeat' },
  },
  player: DEFAULT_PLAYER_RULES,
  curves: {},
  // prettier-ignore
  moods: {
    underwater: { fade: 0.5, modify: { muffle: 0.8, tempo: 0.85, tint: '#60a0e0' } },
    lowHealth: {
      fade: 0.8,
      profile: { audio: { layers: { heartbeat: [[0, 0.8], [0.8, 1]] } } },
      modify: { muffle: 0.25, saturation: 0.6, vignette: 0.4 },
    },
    paused: { fade: 0.3, modify: { muffle: 0.7, brightness: 0.75, saturation: 0.6, volume: { music: 0.7 } } },
  },
  audio: DEFAULT_SOUND,
  visual: DEFAULT_LIGHT,
};
