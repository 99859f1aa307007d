import { useLayoutEffect, useRef, useState } from 'preact/hooks';

interface Draft {
  /** What has been typed and is not committed yet. */
  text: string | null;
  handlers: {
    onInput(event: Event): void;
    onChange(): void;
    onBlur(): void;
    onBeforeInput(event: InputEvent): void;
    onKeyDown(event: KeyboardEvent): void;
  };
}

/** The typing in a box. It is committed however the box is left, also when the view or the page goes. */
export function useDraft(onCommit: (text: string) => void): Draft {
  const [text, setText] = useState<string | null>(null);
  const latest = useRef({ typed: null as string | null, onCommit });
  latest.current.onCommit = onCommit;
  const drop = (): void => setText((latest.current.typed = null));
  const commit = (): void => {
    const { typed } = latest.current;
    drop();
    if (typed !== null) latest.current.onCommit(typed);
  };
  const isTyping = text !== null;
  useLayoutEffect(() => {
    if (!isTyping) return undefined;
    // In the capture phase, so that the live link is still open.
    addEventListener('pagehide', commit, true);
    return () => {
      removeEventListener('pagehide', commit, true);
      commit();
    };
  }, [isTyping]);
  return {
    text,
    handlers: {
      onInput(event) {
        const { value, validity } = event.currentTarget as HTMLInputElement;
        // Half a number, such as `1e`, reads as empty, and must not clear the field.
        latest.current.typed = validity.badInput ? null : value;
        setText(value);
      },
      onChange: commit,
      onBlur: commit,
      // The browser's own undo would show an earlier text that is not the stored one.
      onBeforeInput(event) {
        if (event.inputType.startsWith('history')) event.preventDefault();
      },
      onKeyDown(event) {
        const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === 'z';
        if (!isTyping || !(isUndo || event.key === 'Escape')) return;
        event.preventDefault();
        // With nothing typed, the key goes on to undo the last change of the document.
        event.stopPropagation();
        drop();
      },
    },
  };
}
