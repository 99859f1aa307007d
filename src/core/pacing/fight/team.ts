import type { DirectorSnapshot } from './director-options.js';

type Member = DirectorSnapshot['players'][number];

export const DEFAULT_PLAYER = 'player';
export const MAX_PLAYERS = 1000;

/** An intensity for each player. It rises with stress at once, and falls only while that player is not engaged. */
export class Team {
  members: Member[] = [];

  get intensity(): number {
    let highest = 0;
    for (const { intensity } of this.members) if (intensity > highest) highest = intensity;
    return highest;
  }

  get engaged(): boolean {
    return this.members.some(({ engaged }) => engaged);
  }

  find(id: string): Member | undefined {
    for (const member of this.members) if (member.id === id) return member;
    return undefined;
  }

  /** Undefined when the team is full. */
  add(id: string): Member | undefined {
    if (this.members.length >= MAX_PLAYERS) return undefined;
    this.members.push({ id, intensity: 0, stress: null, engaged: false });
    return this.members.at(-1);
  }

  /** `shared` is the stress of each player who has none of their own. */
  step(decay: number, shared: number): void {
    for (const member of this.members) {
      const held = member.engaged ? member.intensity : member.intensity - decay;
      member.intensity = Math.max(held, member.stress ?? shared);
    }
  }
}
