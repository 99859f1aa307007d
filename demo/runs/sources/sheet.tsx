import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { BeatSheet } from 'tension-engine';
import { Section } from '../../ui/controls.js';
import { download } from '../../ui/files.js';
import { clock, words } from '../../ui/format.js';
import { Icon } from '../../ui/icon.js';
import { tensionColour } from '../../ui/palette.js';
import type { Playback } from '../playback.js';
import { Reading } from '../reading.js';
import { Simulation } from '../simulation.js';
import { EXAMPLE_SHEET } from './example-sheet.js';
import { EXAMPLE, openFile, sheet, showSheet } from './store.js';

function PasteBox(): JSX.Element {
  const [text, setText] = useState('');
  return (
    <details class="paste">
      <summary>Paste cells from a spreadsheet</summary>
      <textarea
        class="input number"
        aria-label="Beat sheet as text"
        rows={6}
        placeholder={EXAMPLE_SHEET.split('\n', 4).join('\n')}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button
        class="button"
        disabled={!text.trim()}
        onClick={() => void openFile(new File([text], 'Pasted sheet'))}
      >
        Read the sheet
      </button>
    </details>
  );
}

function Rows({ rows, playback }: { rows: BeatSheet['rows']; playback: Playback }): JSX.Element {
  const { spans } = playback.study;
  const current = playback.spanIndex.value;
  return (
    <div class="panel">
      <Section title="Rows">
        <div class="table-scroll" tabIndex={0} role="group" aria-label="Rows of the beat sheet">
          <table class="table sheet">
            <thead>
              <tr>
                {['Row', 'Type', 'The player', 'Length', 'Signal', 'Spawns', 'Role'].map((name) => (
                  <th key={name}>{name}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.slice(0, spans.length).map((row, i) => (
                <tr key={i} aria-current={i === current}>
                  <td>
                    <button
                      class="button small quiet number"
                      aria-label={`Go to row ${i + 1}`}
                      onClick={() => playback.seekInto(spans[i]!)}
                    >
                      {i + 1}
                    </button>
                  </td>
                  <th scope="row">
                    <span class="dot" style={{ '--tone': tensionColour(spans[i]!.value) }} />
                    {words(row.type)}
                  </th>
                  <td class="sheet-action">{row.action}</td>
                  <td class="number">{row.trigger ? `until ${row.trigger}` : clock(row.length ?? 0)}</td>
                  <td class="muted">{row.signal}</td>
                  <td class="muted">{row.spawnInterval > 0 && `every ${row.spawnInterval} s`}</td>
                  <td class="muted">{row.role}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
        <PasteBox />
      </Section>
    </div>
  );
}

export function SheetSection(): JSX.Element {
  const shown = sheet.value;
  const subject = useMemo(() => ({ kind: 'beat-sheet' as const, sheet: shown.content }), [shown]);
  return (
    <Reading
      subject={subject}
      title={shown.name}
      actions={
        <>
          {shown !== EXAMPLE && (
            <button class="button small" onClick={() => showSheet(EXAMPLE)}>
              Back to the example
            </button>
          )}
          <button class="button small quiet" onClick={() => download('beat-sheet.csv', EXAMPLE_SHEET)}>
            <Icon name="save" />
            Example as CSV
          </button>
        </>
      }
    >
      {(playback) => (
        <>
          <Rows rows={shown.content.rows} playback={playback} />
          <Simulation plan={shown.content} />
        </>
      )}
    </Reading>
  );
}
