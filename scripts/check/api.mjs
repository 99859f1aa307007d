// Compares the built declarations with the snapshots in api/ and the reference in docs/api. With --update, rewrites both.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { manifest, root } from '../entries.mjs';
import { referencePage } from '../reference.mjs';

const update = process.argv.includes('--update');
const scratch = `${root}.scratch/api`;

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

/** An entry's declarations, one string each. A type that is reachable but not exported is a promise too. */
function declarationsOf(name, file) {
  const compilerOptions = {
    module: 'preserve',
    target: 'esnext',
    strict: true,
    skipLibCheck: true,
    types: [],
  };
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: `${root}package.json`,
    configObject: {
      projectFolder: root,
      mainEntryPointFilePath: file,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [file] } },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: scratch,
        reportTempFolder: scratch,
        includeForgottenExports: true,
      },
      docModel: { enabled: true, apiJsonFilePath: `${scratch}/${name}.api.json` },
      messages: {
        compilerMessageReporting: { default: { logLevel: 'error' } },
        extractorMessageReporting: { default: { logLevel: 'none' } },
        tsdocMessageReporting: { default: { logLevel: 'none' } },
      },
    },
  });
  const { errorCount } = Extractor.invoke(config, {
    localBuild: true,
    messageCallback: (message) => void (message.handled = message.logLevel !== 'error'),
  });
  if (errorCount > 0) fail(`${name}: the declarations do not compile.`);
  const report = readFileSync(`${scratch}/${name}.api.md`, 'utf8');
  const bare = [...report.matchAll(/^\/\/ @public \(undocumented\)\nexport \w+ (\w+)/gm)].map(([, id]) => id);
  if (bare.length > 0) fail(`${name}: no doc comment on ${bare.join(', ')}`);
  return report
    .split('```')[1]
    .slice(2)
    .replace(/^ *\/\/.*\n/gm, '')
    .trim()
    .split(/\n{2,}/);
}

function compare(file, text) {
  if (update) writeFileSync(root + file, text);
  else if (readFileSync(root + file, 'utf8') !== text)
    fail(`The public API differs from ${file}. If that is meant: npm run api`);
}

mkdirSync(scratch, { recursive: true });
const seen = new Set();
for (const [path, { types }] of Object.entries(manifest.exports)) {
  if (!types) continue;
  const name = path.slice(2) || 'core';
  // What an entry only borrows from an earlier one stands in that one's snapshot.
  const own = declarationsOf(name, root + types).filter((text) => !seen.has(text));
  for (const text of own) seen.add(text.replace(/^export /, ''));
  compare(`api/${name}.txt`, `${own.join('\n\n')}\n`);
  compare(`docs/api/${name}.md`, referencePage(manifest.name + path.slice(1), `${scratch}/${name}.api.json`));
}
if (!process.exitCode)
  console.log(
    update
      ? 'The API snapshots and reference are written.'
      : 'The public API matches its snapshots and reference.',
  );
