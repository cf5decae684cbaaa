// Tells files apart by device and inode, which stay the same through links and other spellings.
import { fstatSync, statSync, type BigIntStats } from 'node:fs';
import type { Host } from '../host';
import { STANDARD } from './read';

export type FileSet = ReadonlySet<string>;

export const identity = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

/** Those of `paths` that are given and exist. Reading the others will say what is wrong with them. */
export const fileSet = ({ stdin }: Host, paths: readonly (string | undefined)[]): FileSet =>
  new Set(
    paths.flatMap((path = '') => {
      try {
        const options = { bigint: true } as const;
        return identity(
          path === STANDARD ? fstatSync(stdin.fd ?? -1, options) : statSync(path, options),
        );
      } catch {
        return [];
      }
    }),
  );
