// Makes the pictures in docs/pictures. Where a page shows `pictures/NAME` and one of its `ts` blocks
// writes 'NAME', that block is run, so a picture is always what the code beside it draws.
// With pages as arguments, only their pictures are made.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const root = resolve(import.meta.dirname, '..');
const [docs, scratch] = [join(root, 'docs'), join(root, 'out/doc-pictures')];
const asked = process.argv.slice(2).map((page) => resolve(page));
const all = [join(root, 'README.md'), ...readdirSync(docs).map((name) => join(docs, name))];

mkdirSync(join(docs, 'pictures'), { recursive: true });
mkdirSync(scratch, { recursive: true });
process.chdir(scratch);

for (const page of asked.length > 0 ? asked : all.filter((name) => name.endsWith('.md'))) {
  const markdown = readFileSync(page, 'utf8');
  const blocks = [...markdown.matchAll(/^```ts\r?\n([^]*?)^```/gm)].map(([, code]) => code);
  for (const [, name] of markdown.matchAll(/pictures\/([\w-]+\.\w+)/g)) {
    const code = blocks.find((block) => block.includes(`'${name}'`));
    if (code === undefined) continue;
    writeFileSync(`${name}.ts`, code);
    await import(pathToFileURL(`${name}.ts`).href);
    copyFileSync(name, join(docs, 'pictures', name));
    console.log(`docs/pictures/${name}: ${readFileSync(name).length} bytes`);
  }
}
