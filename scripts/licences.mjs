// Other people's work in what we build, and the notices that their terms ask for.
import { readdirSync, readFileSync } from 'node:fs';
import { root } from './entries.mjs';

/** The files inside each module that is bundled as text, which no bundler can see. */
export const bundledInside = new Map();

/** Packages with no licence file, or with more in them than it says. */
const ADDITIONS = {
  'signalsmith-stretch': () =>
    `MIT License. Copyright (c) Geraint Luff / Signalsmith Audio Ltd.\n\n${/Permission is.*/s.exec(termsIn(root))[0]}`,
  'wasm-media-encoders': (terms) =>
    `${terms}\n\nIt contains libogg and libvorbis. Copyright (c) Xiph.Org Foundation, under the BSD 3-Clause licence: https://www.xiph.org/licenses/bsd/`,
};

export function termsIn(folder) {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (file) return readFileSync(`${folder}/${file}`, 'utf8').trim();
  const { license, author } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  return `Licence: ${license}${author ? `, by ${author.name ?? author}` : ''}`;
}

/** The name and the terms of each package that these files come from. */
export function licencesOf(files) {
  const all = files.flatMap((file) => bundledInside.get(file) ?? file);
  const names = all.flatMap((file) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []);
  return [...new Set(names)]
    .sort((a, b) => a.localeCompare(b))
    .map((name) => {
      const terms = termsIn(`${root}node_modules/${name}`);
      return { name, terms: ADDITIONS[name]?.(terms) ?? terms };
    });
}

/** A Vite plugin that writes LICENSES.md. Vite's own list leaves out fonts, and what is inside a worklet. */
export function licenceList() {
  return {
    name: 'licence-list',
    generateBundle(_options, bundle) {
      const files = Object.values(bundle).flatMap((output) => output.moduleIds ?? output.originalFileNames);
      const parts = licencesOf(files).map(({ name, terms }) => `## ${name}\n\n${terms}\n`);
      const source = ['# Licences\n\nThis build includes the following.\n', ...parts].join('\n');
      this.emitFile({ type: 'asset', fileName: 'LICENSES.md', source });
    },
  };
}
