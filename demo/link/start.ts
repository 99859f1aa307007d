import { effect, signal } from '@preact/signals';
import { profileDocument } from '../state/profile.js';
import { FileSync } from './file-sync.js';
import { followOwnProfile, forgetOwnProfile, games, onGame, onLeft } from './games.js';
import { openSocket, send } from './socket.js';

/** Undefined in a page that no command serves. */
export const fileSync = signal<FileSync | undefined>(undefined);

/** Resolves once the project's profile is on screen. */
export function startLiveLink(): Promise<void> {
  const sync = (fileSync.value = new FileSync(profileDocument, send));
  effect(followOwnProfile);
  return new Promise((resolve) =>
    openSocket(
      (message) => {
        if (message.type === 'game') return onGame(message.game, message.message);
        if (message.type === 'left') return onLeft(message.game);
        if (message.file.path !== profileDocument.project) forgetOwnProfile();
        sync.onReport(message.file);
        resolve();
      },
      () => {
        sync.onClose();
        for (const { id } of games.peek()) onLeft(id);
      },
    ),
  );
}
