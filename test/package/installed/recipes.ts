import { CHECKOUT, read } from './project';

/** The code blocks under a heading of docs/deploying.md. The tests run them as they are written. */
export function recipes(heading: string) {
  const sections = read(CHECKOUT, 'docs/deploying.md').split('\n## ');
  const section = sections.find((it) => it.startsWith(`${heading}\n`))!;
  return [...section.matchAll(/^```.+\n([^]*?)^```$/gm)].map(([, code]) => code);
}
