import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { type BeatSheet, toLevel } from 'tension-engine';
import { Section } from '../../ui/controls.js';
import { download } from '../../ui/files.js';
import { clock, roundTo, words } from '../../base/format.js';
import { HistoryControls } from '../../ui/history.js';
import { Icon } from '../../ui/icon.js';
import { tensionColour } from '../../base/palette.js';
import type { Playback } from '../playback.js';
import { Reading } from '../reading.js';
import { Simulation } from '../simulation.js';
import { useJob } from '../work/client.js';
import type { SheetSubject } from '../work/study.js';
import { sheetDocument, sheetFile, showExample, shownSheet, startEmptySheet } from './sheet-document.js';
import { SheetEditor } from './sheet-editor.js';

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
                {['Row', 'Type', 'Level', 'The player', 'Length', 'Signal', 'Spawns', 'Role'].map((name) => (
                  <th key={name}>{name}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((row, i) => (
                <tr key={i} aria-current={i === current}>
                  <td>
                    <button
                      class="button small quiet number"
                      aria-label={`Go to row ${spans[i]!.number}`}
                      onClick={() => playback.seekInto(spans[i]!)}
                    >
                      {spans[i]!.number}
                    </button>
                  </td>
                  <th scope="row">
                    <span class="dot" style={{ '--tone': tensionColour(spans[i]!.value) }} />
                    {words(row.type)}
                  </th>
                  <td class="number sheet-level">{roundTo(toLevel(spans[i]!.value), 0.01)}</td>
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
      </Section>
    </div>
  );
}

/** The last text that could be read stays on show while a mistake is being mended. */
function useSheet(text: string): { subject?: SheetSubject; problem?: string } {
  const { result, problem } = useJob(
    'readSheet',
    useMemo(() => (text.trim() ? { text } : undefined), [text]),
  );
  const last = useRef(result);
  return { subject: (last.current = result ?? last.current), problem };
}

export function SheetSection(): JSX.Element {
  const stored = sheetDocument.value.value;
  const shown = shownSheet(stored);
  const box = useRef<HTMLTextAreaElement>(null);
  const { subject, problem } = useSheet(shown.text);
  const save = (): void => {
    const { name, text } = sheetFile(shown);
    download(name, text);
  };
  const startEmpty = (): void => {
    startEmptySheet();
    box.current!.focus();
  };
  return (
    <Reading
      subject={subject}
      title={shown.name}
      refusal={problem}
      empty={!shown.text.trim()}
      actions={
        <>
          {stored.own && (
            <button class="button small" onClick={() => showExample(!stored.showsExample)}>
              {stored.showsExample ? 'Back to your sheet' : 'Back to the example'}
            </button>
          )}
          <button class="button small quiet" onClick={startEmpty}>
            <Icon name="add" />
            New
          </button>
          <button class="button small quiet" aria-label="Save the sheet" onClick={save}>
            <Icon name="save" />
            Save
          </button>
          <HistoryControls document={sheetDocument} />
        </>
      }
      form={<SheetEditor text={shown.text} problem={problem} box={box} />}
    >
      {(playback) =>
        playback.study.subject.kind === 'beat-sheet' && (
          <>
            <Rows rows={playback.study.subject.sheet.rows} playback={playback} />
            <Simulation plan={playback.study.subject.sheet} numbers={playback.study.subject.rowNumbers} />
          </>
        )
      }
    </Reading>
  );
}
