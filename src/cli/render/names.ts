import { basename, extname, join, resolve } from 'node:path';

export interface Job {
  readonly file: string;
  readonly out: string;
  /** The earlier file that took the name which this one's output would have had. */
  readonly namesake?: string;
}

const stemOf = (file: string): string => basename(file, extname(file));

/** A name as macOS and Windows compare it: without regard to case or to how accents are coded. */
const folded = (name: string): string => name.normalize().toUpperCase().toLowerCase();

/**
 * Gives each file an output of its own in `folder`: its name with a new extension, and a number if
 * that is taken. A file that is listed twice is done once.
 */
export function jobsFor(listed: readonly string[], folder: string, extension: string): Job[] {
  const files = [...new Map(listed.map((file) => [resolve(file), file])).values()];
  const stems = files.map(stemOf);
  const names = new Set(stems.map(folded));
  const taken = new Map<string, { readonly by: string; number: number }>();
  const path = (stem: string): string => join(folder, `${stem}.${extension}`);
  return files.map((file, i) => {
    const stem = stems[i];
    const earlier = taken.get(folded(stem));
    if (!earlier) {
      taken.set(folded(stem), { by: file, number: 1 });
      return { file, out: path(stem) };
    }
    do earlier.number++;
    while (names.has(folded(`${stem}-${earlier.number}`)));
    return { file, out: path(`${stem}-${earlier.number}`), namesake: earlier.by };
  });
}
