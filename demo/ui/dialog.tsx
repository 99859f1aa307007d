import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  title: string;
  /** Stands beside the Done button. */
  footer?: ComponentChildren;
  /** For a dialog whose main button is in the footer. */
  closeLabel?: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog that is open for as long as it is rendered. */
export function Dialog({ title, footer, closeLabel, onClose, children }: Props): JSX.Element {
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
          <button class={closeLabel ? 'button' : 'button primary'} onClick={() => dialog.current!.close()}>
            {closeLabel ?? 'Done'}
          </button>
        </div>
      </div>
    </dialog>
  );
}
