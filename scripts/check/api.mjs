// Compares the built declarations with the snapshots in api/. With --update, rewrites the snapshots.
import { mkdirSync, readFileSync } from 'node:fs';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { manifest, root } from '../entries.mjs';

const update = process.argv.includes('--update');
mkdirSync(`${root}api`, { recursive: true });

for (const [path, { types }] of Object.entries(manifest.exports)) {
  if (!types) continue;
  const name = path.slice(2) || 'core';
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: `${root}package.json`,
    configObject: {
      projectFolder: root,
      mainEntryPointFilePath: root + types,
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: {
            module: 'preserve',
            target: 'esnext',
            strict: true,
            skipLibCheck: true,
            types: [],
          },
          files: [root + types],
        },
      },
      // A type that is reachable but not exported is a promise too, so it goes in the snapshot.
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: `${root}api`,
        reportTempFolder: `${root}.scratch/api`,
        includeForgottenExports: true,
      },
      messages: {
        compilerMessageReporting: { default: { logLevel: 'error' } },
        extractorMessageReporting: { default: { logLevel: 'none' } },
        tsdocMessageReporting: { default: { logLevel: 'none' } },
      },
    },
  });
  const { apiReportChanged, errorCount } = Extractor.invoke(config, {
    localBuild: update,
    messageCallback: (message) => void (message.handled = message.logLevel !== 'error'),
  });
  const report = readFileSync(`${root}.scratch/api/${name}.api.md`, 'utf8');
  const bare = [...report.matchAll(/^\/\/ @public \(undocumented\)\nexport (?:\w+ )+?(\w+)[ (<:]/gm)];
  if (bare.length > 0) console.error(`${name}: no doc comment on ${bare.map(([, id]) => id).join(', ')}`);
  if (apiReportChanged && !update) {
    console.error(
      `${name}: the public API differs from api/${name}.api.md. If that is meant and breaks no one: npm run api`,
    );
  }
  if (errorCount > 0 || bare.length > 0 || (apiReportChanged && !update)) process.exitCode = 1;
}
if (!process.exitCode)
  console.log(update ? 'The API snapshots are written.' : 'The public API matches its snapshots.');
