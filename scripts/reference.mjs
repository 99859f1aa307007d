// Turns an entry's declarations and doc comments into a page of the API reference.
import { ApiModel } from '@microsoft/api-extractor-model';

const GROUPS = {
  Classes: ['Class'],
  Functions: ['Function'],
  Constants: ['Variable'],
  Types: ['Interface', 'TypeAlias'],
};

function textOf(node) {
  if (node.kind === 'CodeSpan') return `\`${node.code}\``;
  if (node.kind === 'SoftBreak') return ' ';
  if (node.kind === 'EscapedText') return node.decodedText;
  return node.text ?? node.getChildNodes().map(textOf).join('');
}

const summaryOf = ({ tsdocComment }) =>
  tsdocComment ? textOf(tsdocComment.summarySection).replace(/\s+/g, ' ').trim() : '';

const signatureOf = ({ excerpt }) =>
  excerpt.text
    .replace(/^export (declare )?|\/\*\*[\s\S]*?\*\//g, '')
    .replace(/\s+/g, ' ')
    .replace(/; ?$/, '')
    .trim();

function memberRow(member) {
  const summary = summaryOf(member).replace(/^Constructs a new instance.*/, '');
  return `| ${[`\`${signatureOf(member)}\``, summary].map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

/** One export: `items` holds more than one when a function has overloads. */
function section(items) {
  const [{ displayName, members }] = items;
  const blocks = items.flatMap((item) => {
    const code = item.excerpt.text.replace(/^export (declare )?/, '').trim();
    return [`\`\`\`typescript\n${code}\n\`\`\``, summaryOf(item)];
  });
  const rows = members
    .toSorted((a, b) => (b.kind === 'Constructor') - (a.kind === 'Constructor'))
    .map(memberRow);
  const table = rows.length > 0 ? ['| Member | Meaning |', '|---|---|', ...rows].join('\n') : '';
  return [`### ${displayName}`, ...blocks, table].filter(Boolean).join('\n\n');
}

/** `modelFile` is API Extractor's model of the entry that is imported as `specifier`. */
export function referencePage(specifier, modelFile) {
  const { members } = new ApiModel().loadPackage(modelFile).entryPoints[0];
  const groups = Object.entries(GROUPS)
    .map(([title, kinds]) => {
      const items = members.filter(({ kind }) => kinds.includes(kind));
      const names = [...new Set(items.map(({ displayName }) => displayName))];
      return {
        title,
        names,
        sections: names.map((name) => section(items.filter(({ displayName }) => displayName === name))),
      };
    })
    .filter(({ names }) => names.length > 0);
  const link = (name) => `[${name}](#${name.toLowerCase()})`;
  const blocks = [
    `# \`${specifier}\``,
    'This page is generated from the doc comments by `npm run api`.',
    ...groups.map(({ title, names }) => `**${title}:** ${names.map(link).join(', ')}`),
    ...groups.flatMap(({ title, sections }) => [`## ${title}`, ...sections]),
  ];
  return `${blocks.join('\n\n')}\n`;
}
