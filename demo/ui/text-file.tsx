import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { type JSX, render } from 'preact';
import { useState } from 'preact/hooks';
import { Select } from './controls.js';
import { Dialog } from './dialog.js';

/** What spreadsheets and editors save in, by the language of the system. */
const ENCODINGS = [
  ['windows-1252', 'Western European'],
  ['macintosh', 'Western European, Mac'],
  ['windows-1250', 'Central European'],
  ['windows-1251', 'Cyrillic'],
  ['windows-1253', 'Greek'],
  ['windows-1254', 'Turkish'],
  ['windows-1255', 'Hebrew'],
  ['windows-1256', 'Arabic'],
  ['windows-1257', 'Baltic'],
  ['windows-1258', 'Vietnamese'],
  ['windows-874', 'Thai'],
  ['shift_jis', 'Japanese'],
  ['gbk', 'Chinese, simplified'],
  ['big5', 'Chinese, traditional'],
  ['euc-kr', 'Korean'],
  ['utf-16le', 'Unicode'],
] as const;
const SAMPLE_LINES = 6;
const SAMPLE_BYTES = 1e6;

/** Undefined if the bytes are not text in that encoding. A byte-order mark wins. */
export function decodeText(bytes: Uint8Array, encoding = 'utf-8'): string | undefined {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** The lines that differ from one encoding to the next. */
function sampleOf(text: string): string {
  const lines = text.slice(0, SAMPLE_BYTES).split(/[\r\n]+/);
  return lines
    .filter((line) => /\P{ASCII}/u.test(line))
    .slice(0, SAMPLE_LINES)
    .map((line) => line.trim().slice(0, 200))
    .join('\n');
}

function EncodingDialog(props: {
  name: string;
  bytes: Uint8Array;
  onAnswer: (text?: string) => void;
}): JSX.Element {
  const [encoding, setEncoding] = useState<string>(ENCODINGS[0][0]);
  const text = decodeText(props.bytes, encoding);
  return (
    <Dialog
      title={`${props.name} is not UTF-8 text`}
      closeLabel="Cancel"
      footer={
        <button class="button primary" disabled={!text} onClick={() => props.onAnswer(text)}>
          Open it
        </button>
      }
      onClose={() => props.onAnswer()}
    >
      <p class="hint">Choose the encoding in which these lines read correctly, or save the file as UTF-8.</p>
      <Select
        label="Encoding"
        value={encoding}
        options={ENCODINGS.map(([name, language]) => [name, `${language} (${name})`])}
        onChange={setEncoding}
      />
      <pre class="code" tabIndex={0} data-readout="sample">
        {text ? sampleOf(text) : 'The file is not in this encoding.'}
      </pre>
    </Dialog>
  );
}

/** Lets the visitor choose a file's encoding by how it reads. Rejects if they cancel. */
export async function askEncoding(name: string, bytes: Uint8Array): Promise<string> {
  const host = document.body.appendChild(document.createElement('div'));
  const text = await new Promise<string | undefined>((resolve) =>
    render(<EncodingDialog name={name} bytes={bytes} onAnswer={resolve} />, host),
  );
  render(null, host);
  host.remove();
  if (text === undefined)
    throw new TypeError('It is not UTF-8 text. Save it as UTF-8, or choose its encoding.');
  return text;
}
