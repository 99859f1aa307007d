import { lintPacing } from '../../core/index.js';
import type { Command } from '../command.js';
import { LINT_FLAGS, lintOptions, readPacingFile } from '../flags.js';
import { count, json as toJson, listFindings, printable } from '../text.js';

export const lint: Command = {
  summary: 'Check the pacing of plans, beat sheets and recordings.',
  files: 'FILE...',
  flags: LINT_FLAGS,
  example: 'level-1.csv --ignore flat',
  run({ files, flags, json, terminal }) {
    const options = lintOptions(flags);
    const results = files.map((file) =>
      readPacingFile(file, flags, (read) => {
        const subject =
          read.kind === 'plan' ? read.plan : read.kind === 'recording' ? read.recording : read.sheet;
        return { file, kind: read.kind, findings: lintPacing(subject, options) };
      }),
    );
    if (json) terminal.out(toJson({ files: results }));
    else {
      for (const { file, kind, findings } of results) {
        const verdict = findings.length > 0 ? count(findings.length, 'finding') : 'clean';
        terminal.out(
          `${listFindings(file, findings)}${printable(file)} (${kind.replace('-', ' ')}): ${verdict}\n`,
        );
      }
    }
    return results.reduce((sum, { findings }) => sum + findings.length, 0);
  },
};
