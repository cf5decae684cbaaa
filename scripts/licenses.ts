// A bundled package's section of dist/THIRD-PARTY-LICENSES.md.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The disclaimer of warranty, which the text of every licence has and the mere name of one lacks. */
const LICENCE_TEXT = /\bas[ -]is\b/i;

const read = (...path: string[]): string => readFileSync(join(...path), 'utf8').trim();

/**
 * The name, the version and the licence text of the package in `folder`. What the package leaves out
 * is in a supplement for that version: its own text, or a section `### name version` for each library
 * within its WebAssembly. It throws if anything is missing.
 */
export function licenceNotice(folder: string, supplements = 'scripts/licenses'): string {
  const { name, version } = JSON.parse(read(folder, 'package.json'));
  if (!name || !version) throw new Error(`${folder} has no name or no version`);
  const supplementFile = join(supplements, `${name.replace('/', '+')}@${version}.md`);
  const supplement = existsSync(supplementFile) ? read(supplementFile) : '';
  const [addition, ...libraries] = supplement.split(/^### /m);
  const missing = (what: string): never => {
    throw new Error(`${name} ${version} lacks ${what}: add that to ${supplementFile}`);
  };

  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const texts = files
    .filter((file) => /^(licen[cs]e|copying|notice)[^/\\]*$/i.test(file))
    .map((file) => read(folder, file));
  if (!LICENCE_TEXT.test(texts.join() + addition)) missing('its licence text');
  if (libraries.length === 0 && files.some((file) => file.endsWith('.wasm')))
    missing('the libraries within its WebAssembly');
  for (const library of libraries) {
    const [heading] = library.split('\n');
    if (!/^\S.* \d+\.\d/.test(heading)) missing(`a name and a version in "${heading}"`);
    if (!LICENCE_TEXT.test(library)) missing(`the licence text of ${heading}`);
  }
  return `${[`## ${name} ${version}`, ...texts, supplement].join('\n\n').trim()}\n`;
}
