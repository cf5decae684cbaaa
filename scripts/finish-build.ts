// What dist needs besides what tsup writes.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { licenceNotice } from './licenses';

/** Packages whose data the source holds in packed form, so that the bundler does not see them. */
const PACKED = ['node_modules/dejavu-fonts-ttf', 'node_modules/@discordapp/twemoji'];
const METAFILES = ['dist/metafile-esm.json', 'dist/metafile-cjs.json'];

const read = (...path: string[]): string => readFileSync(join(...path), 'utf8').trim();
const packageOf = (file: string) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [];

/** A page of Markdown, with a section for each package that really is in the build. */
function licences(): string {
  const bundled = METAFILES.flatMap((file) => Object.keys(JSON.parse(read(file)).inputs));
  const notices = new Set(
    [...new Set([...PACKED, ...bundled.flatMap(packageOf)])].map((folder) => licenceNotice(folder)),
  );
  return [...notices].sort().join('\n');
}

cpSync('src/lazy', 'dist/lazy', { recursive: true, filter: (it) => /(lazy|\.cjs)$/.test(it) });
cpSync('node_modules/dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf', 'dist/DejaVuSansMono.ttf');
// tsup drops a directive when it shakes CommonJS.
writeFileSync('dist/react.cjs', `'use client';\n${read('dist/react.cjs')}\n`);
writeFileSync('dist/THIRD-PARTY-LICENSES.md', licences());
for (const file of METAFILES) rmSync(file);
