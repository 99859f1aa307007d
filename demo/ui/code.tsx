import type { JSX } from 'preact';

/** Splitting on this leaves plain text and each kind of token in turn, in the order of `TOKEN_KINDS`. */
const TOKEN = /(\/\/.*)|('(?:\\.|[^'\\])*')|(\b\d+(?:\.\d+)?)|(\w+(?=\())/;
const TOKEN_KINDS = [undefined, 'comment', 'text', 'figure', 'method'];

/** Text as a string literal. */
export function quoted(text: string): string {
  return `'${JSON.stringify(text).slice(1, -1).replaceAll("'", "\\'")}'`;
}

export function Code({ source }: { source: string }): JSX.Element {
  return (
    <code data-readout="call">
      {source.split(TOKEN).map(
        (part, i) =>
          part && (
            <span key={i} class={TOKEN_KINDS[i % TOKEN_KINDS.length]}>
              {part}
            </span>
          ),
      )}
    </code>
  );
}
