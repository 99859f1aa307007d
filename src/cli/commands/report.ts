import type { Command } from '../command.js';
import { type OutputKind, writeOutput } from '../files.js';
import { FORCE_FLAG, LINT_FLAGS, lintOptions, readPacingFile } from '../flags.js';
import { reportPage } from '../report/page.js';
import { studyRun, tallyPlaces } from '../report/study.js';
import { count, json as toJson, printable } from '../text.js';

const REPORT: OutputKind = {
  name: 'a playtest report',
  matches: (bytes) => /^<!doctype html>[^]*<title>Playtest report</.test(bytes.toString('utf8', 0, 1000)),
};

export const report: Command = {
  summary: 'Turn playtest recordings into one self-contained HTML page.',
  files: 'FILE...',
  flags: {
    out: { value: 'FILE', help: 'The page to write. Default: tension-report.html, or none with --json.' },
    force: FORCE_FLAG,
    ...LINT_FLAGS,
  },
  example: 'playtests/*.json.gz --out playtest.html',
  run({ files, flags, json, terminal }) {
    const options = lintOptions(flags);
    const studies = files.map((file) =>
      readPacingFile(file, flags, (read) => {
        if (read.kind === 'recording') return studyRun(file, read.recording, options);
        throw new Error(`this is a ${read.kind.replace('-', ' ')}, and report takes recordings. Try lint.`);
      }),
    );
    const runs = studies.map(({ run }) => run);
    const places = tallyPlaces(runs);
    const findings = runs.reduce((sum, run) => sum + run.findings.length, 0);
    const out = flags.out ?? (json ? undefined : 'tension-report.html');
    const inputs = flags.profile ? [...files, flags.profile] : files;
    if (out) writeOutput(out, reportPage(studies, places), { kind: REPORT, force: 'force' in flags, inputs });
    terminal.out(
      json
        ? toJson({ runs, ...places })
        : `Wrote ${printable(out!)}: ${count(runs.length, 'recording')}, ${count(findings, 'finding')}\n`,
    );
    return findings;
  },
};
