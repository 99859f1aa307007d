import type { JSX, RefObject } from 'preact';
import { EXAMPLE_SHEET } from './example-sheet.js';
import { sheetDocument, typeSheet } from './sheet-document.js';

const LEAST_LINES = 5;

interface Props {
  text: string;
  problem: string | undefined;
  box: RefObject<HTMLTextAreaElement | null>;
}

/** The sheet as text, with the line numbers that the table, the lint and the errors use. */
export function SheetEditor({ text, problem, box }: Props): JSX.Element {
  const lines = Math.max(LEAST_LINES, text.split('\n').length);
  const endStep = (): void => sheetDocument.endGesture();
  return (
    <div class="sheet-editor">
      <label class="hint" for="sheet-text">
        Edit the sheet here, or paste cells from a spreadsheet over it
      </label>
      <div class="sheet-text input number" data-invalid={!!problem}>
        <span aria-hidden="true">{Array.from({ length: lines }, (_, i) => i + 1).join('\n')}</span>
        <textarea
          ref={box}
          id="sheet-text"
          aria-invalid={!!problem}
          rows={lines}
          wrap="off"
          spellcheck={false}
          placeholder={EXAMPLE_SHEET.split('\n', 4).join('\n')}
          value={text}
          onInput={(event) => typeSheet(event.currentTarget.value)}
          onPaste={endStep}
          onBlur={endStep}
        />
      </div>
    </div>
  );
}
