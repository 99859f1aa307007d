import type { JSX } from 'preact';
import { route } from '../state/route.js';
import { FileButton, PageDrop } from '../ui/files.js';
import { PlanSection } from './sources/plan.js';
import { RecordingSection } from './sources/recording.js';
import { SheetSection } from './sources/sheet.js';
import { openFiles } from './sources/open-file.js';
import './runs.css';

const SECTIONS = [
  { section: 'plan', name: 'Plan a run', about: 'Rooms from a curve and a seed', Body: PlanSection },
  { section: 'beat-sheet', name: 'Beat sheet', about: 'A level, written as a table', Body: SheetSection },
  { section: 'recording', name: 'Recording', about: 'What really happened', Body: RecordingSection },
];

function open(files: File[]): void {
  void openFiles(files);
}

export function RunsView(): JSX.Element {
  const shown = SECTIONS.find(({ section }) => section === route.value.section) ?? SECTIONS[0]!;
  return (
    <div class="page runs">
      <h1 class="visually-hidden">Runs</h1>
      <div class="runs-head">
        <nav aria-label="Kinds of run">
          {SECTIONS.map(({ section, name, about }) => (
            <a
              key={section}
              href={`#/runs/${section}`}
              aria-current={section === shown.section ? 'page' : undefined}
            >
              <strong>{name}</strong>
              <span class="hint">{about}</span>
            </a>
          ))}
        </nav>
        <div class="runs-open">
          <span class="hint">Drop a plan, a sheet or a recording anywhere</span>
          <FileButton multiple onFiles={open}>
            Open a file
          </FileButton>
        </div>
      </div>
      <shown.Body key={shown.section} />
      <PageDrop hint="Drop a plan, a beat sheet or a recording" onFiles={open} />
    </div>
  );
}
