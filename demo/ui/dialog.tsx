import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  title: string;
  /** Stands beside the Done button. */
  footer?: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog that is open for as long as it is rendered. */
export function Dialog({ title, footer, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog ref={dialog} class="notice" aria-labelledby={id} onClose={onClose}>
      <div class="stack dialog-body">
        <h2 id={id} class="title">
          {title}
        </h2>
        {children}
        <div class="row spread">
          <div class="row">{footer}</div>
          <button class="button primary" onClick={() => dialog.current!.close()}>
            Done
          </button>
        </div>
      </div>
    </dialog>
  );
}
