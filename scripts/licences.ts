// The licences of the packages that really are in the build.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const packageOf = (file: string) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [];

function notice(folder: string): string {
  const read = (file: string) => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (!license && files.length === 0) throw new Error(`${name} has no licence`);
  const text = files.map(read).join('\n\n') || `${license} licence, by ${author?.name ?? author}.`;
  return `## ${name} ${version}\n\n${text}\n`;
}

/** A page of Markdown, with a section for each package that one of `files` belongs to. */
export const licences = (files: string[]): string =>
  [...new Set(files.flatMap(packageOf))].map(notice).sort().join('\n');
