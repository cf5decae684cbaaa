// Writes THIRD-PARTY-LICENSES.md from the packages that really are in the bundle.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const FONT = 'node_modules/dejavu-fonts-ttf';

const packageOf = (id) => /^[^\0]*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0];

function notice(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (!license && files.length === 0) throw new Error(`${name} has no licence`);
  const text = files.map(read).join('\n\n') || `${license} licence, by ${author?.name ?? author}.`;
  return `## ${name} ${version}\n\n${text}\n`;
}

export const licences = {
  name: 'licences',
  generateBundle(_, bundle) {
    const ids = Object.values(bundle).flatMap(({ moduleIds = [] }) => moduleIds);
    const folders = new Set([FONT, ...ids.map(packageOf).filter(Boolean)]);
    const source = [...folders].map(notice).sort().join('\n');
    this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-LICENSES.md', source });
  },
};
