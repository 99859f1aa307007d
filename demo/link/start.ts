import { onFile, syncFile } from './file.js';
import { games, onGame, onLeft } from './games.js';
import { openSocket } from './socket.js';

export function startLiveLink(): void {
  syncFile();
  openSocket(
    (message) => {
      if (message.type === 'file') onFile(message.file);
      else if (message.type === 'game') onGame(message.game, message.message);
      else onLeft(message.game);
    },
    () => games.peek().forEach(({ id }) => onLeft(id)),
  );
}
