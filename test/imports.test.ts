import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

/** For each file of src, those that it imports: for types only and with `import()` too. */
function importGraph() {
  const names = readdirSync('src', { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => name.endsWith('.ts')).map((name) => join('src', name));
  const importsOf = (file: string) =>
    ts
      .preProcessFile(readFileSync(file, 'utf8'))
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => join(dirname(file), fileName))
      .flatMap((path) => [`${path}.ts`, join(path, 'index.ts')])
      .filter((path) => files.includes(path));
  return new Map(files.map((file) => [file, importsOf(file)]));
}

function cyclesIn(graph: Map<string, string[]>) {
  const cycles: string[] = [];
  const finished = new Set<string>();
  function visit(file: string, path: string[]) {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(' → '));
    if (path.includes(file) || finished.has(file)) return;
    for (const imported of graph.get(file)!) visit(imported, [...path, file]);
    finished.add(file);
  }
  for (const file of graph.keys()) visit(file, []);
  return cycles;
}

test('no file of the source imports itself through others', () => {
  const graph = importGraph();
  expect(cyclesIn(graph)).toEqual([]);

  // The same search finds a cycle that is put in.
  graph.get(join('src', 'check', 'error.ts'))!.push(join('src', 'index.ts'));
  expect(cyclesIn(graph)).not.toEqual([]);
});
