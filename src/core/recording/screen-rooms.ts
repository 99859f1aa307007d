// TITLE, VICTORY and DEFEAT were once ordinary rooms, and a recording stores only what differs from the defaults. So
// the recorder writes out the rules of those that it met, and a recording without them has the ordinary ones.
import { parseProfile, type Profile, type ProfileInput } from '../profile/index.js';
import { merge } from '../profile/merge.js';
import type { Recording } from './schema.js';

const SCREENS = ['TITLE', 'VICTORY', 'DEFEAT'];

type RoomRules = Profile['rooms'][string];

function fillIn(recording: Recording, rulesOf: (profile: Profile, type: string) => RoomRules): Recording {
  const met = new Set([recording.start.room.type.toUpperCase()]);
  for (const event of recording.events) {
    if ('roomType' in event) met.add(event.roomType.toUpperCase());
    if (event.type === 'restore') met.add(event.snapshot.room.type.toUpperCase());
  }
  const types = SCREENS.filter((type) => met.has(type));
  if (types.length === 0) return recording;
  const fill = (profile: ProfileInput): ProfileInput => {
    const whole = parseProfile(profile);
    const rooms = Object.fromEntries(types.map((type) => [type, rulesOf(whole, type)]));
    return {
      ...profile,
      rooms: (merge({ rooms }, { rooms: profile.rooms }, 'profile') as ProfileInput).rooms,
    };
  };
  const events = recording.events.map((event) =>
    event.type === 'profile' ? { ...event, profile: fill(event.profile) } : event,
  );
  return { ...recording, profile: fill(recording.profile), events };
}

export function pinScreenRooms(recording: Recording): Recording {
  return fillIn(recording, ({ rooms }, type) => ({ cue: null, ...rooms[type] }));
}

export function migrateScreenRooms(recording: Recording): Recording {
  return fillIn(recording, ({ glide }) => ({ ceiling: 1, fall: glide.fall, cue: null }));
}
