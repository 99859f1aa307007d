import { signal } from '@preact/signals';
import type { FromWorkbench, ToWorkbench } from '../../src/live/protocol.js';

const RETRY_MILLISECONDS = 500;

export const connection = signal<'connecting' | 'open' | 'lost'>('connecting');

let socket: WebSocket | undefined;

/** Does nothing while the command is away. */
export function send(message: FromWorkbench): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** Stays connected to the command that served this page, also across its restarts. */
export function openSocket(onMessage: (message: ToWorkbench) => void, onClose: () => void): void {
  const address = `ws://${location.host}/workbench${location.search}`;
  // A cookie has the token now. Left in the address, it would go into shared links.
  history.replaceState(null, '', location.pathname + location.hash);

  const askLater = (): void => {
    // Browsers wait longer after each WebSocket that fails, but not after a fetch.
    setTimeout(() => fetch('./', { method: 'HEAD' }).then(connect, askLater), RETRY_MILLISECONDS);
  };
  function connect(): void {
    socket = new WebSocket(address);
    socket.onopen = () => (connection.value = 'open');
    socket.onmessage = ({ data }) => onMessage(JSON.parse(data as string) as ToWorkbench);
    socket.onclose = () => {
      connection.value = 'lost';
      onClose();
      askLater();
    };
  }
  connect();
  // A page that is kept for the Back button must not go on holding a game's level.
  addEventListener('pagehide', () => socket?.close());
}
