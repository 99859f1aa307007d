const RETRY_MILLISECONDS = 500;
/** A server that answers but refuses the socket puts a line in the console each time. */
const REFUSED_MILLISECONDS = 5000;

/** Browsers log each failed request in the page's console, but not those of a shared worker. */
const ASK_QUIETLY = `onconnect = ({ ports: [port] }) => port.onmessage = ({ data }) =>
  fetch(data, { method: 'HEAD', mode: 'no-cors' }).then(() => true, () => false).then((up) => port.postMessage(up))`;

export interface SocketEvents {
  open(socket: WebSocket): void;
  message(data: unknown): void;
  /** Only after `open`. */
  close(): void;
}

/** Keeps a WebSocket open to a server that may come and go, at an http address. Returns the function that stops. */
export function keepConnected(address: URL, events: SocketEvents): () => void {
  let socket: WebSocket | undefined;
  let worker: SharedWorker | undefined;
  let script = '';
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isStopped = false;

  function ask(): void {
    if (worker) return worker.port.postMessage(address.href);
    fetch(address, { method: 'HEAD', mode: 'no-cors' }).then(
      () => onAnswer(true),
      () => onAnswer(false),
    );
  }

  function askLater(milliseconds: number): void {
    timer = setTimeout(ask, milliseconds);
    // In Node, waiting for a server must not keep a game's tests from ending.
    (timer as { unref?(): void }).unref?.();
  }

  function onAnswer(isUp: boolean): void {
    if (isStopped) return;
    if (!isUp) return askLater(RETRY_MILLISECONDS);
    let hasOpened = false;
    socket = new WebSocket(address.href.replace('http', 'ws'));
    socket.onopen = () => {
      hasOpened = true;
      events.open(socket!);
    };
    socket.onmessage = ({ data }) => events.message(data);
    socket.onerror = () => {};
    socket.onclose = ({ code }) => {
      if (isStopped) return;
      if (hasOpened) events.close();
      // 1008 and 1009: it refused a message, and would refuse it again.
      askLater(hasOpened && code !== 1008 && code !== 1009 ? RETRY_MILLISECONDS : REFUSED_MILLISECONDS);
    };
  }

  try {
    script = URL.createObjectURL(new Blob([ASK_QUIETLY], { type: 'text/javascript' }));
    worker = new SharedWorker(script);
    worker.port.onmessage = ({ data }) => onAnswer(data === true);
    worker.onerror = () => {
      worker = undefined;
      if (!isStopped) ask();
    };
  } catch {
    // There are no shared workers here, or the page's policy forbids this one.
  }
  ask();

  return () => {
    isStopped = true;
    clearTimeout(timer);
    if (socket) socket.onopen = socket.onmessage = null;
    socket?.close();
    worker?.port.close();
    URL.revokeObjectURL(script);
  };
}
