// resvg on Node, through its native binary.
import { fail, limit, printable } from '../../check/expect';
import { MAX_FILE_BYTES } from '../../check/limits';
import { fontEngine } from '../../lazy/native';
import { fontLoader, type FontFile } from '../fonts/loader';
import { createWorkspace, type Platform, type Workspace } from '../workspace';
import { checkHost } from './native/binary';
import { NativeRasterizer } from './native/rasterizer';

/** Finds a path or a file URL of the `fonts` option. */
export function fontFile(place: string | URL): FontFile {
  const { readFileSync, statSync } = process.getBuiltinModule('node:fs');
  const name = `"${printable(String(place))}"`;
  const refuse = (reason: string): never => fail('', `${name} ${reason}`, 'INVALID_FONT');
  const reading = <T>(read: (file: string | URL) => T): T => {
    try {
      // `import.meta.resolve` gives a file URL as a string.
      return read(String(place).startsWith('file://') ? new URL(place) : place);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      return refuse(code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`);
    }
  };
  if (/^https?:/.test(String(place))) refuse('is not a file: fetch it, and give its bytes');
  const stats = reading((file) => statSync(file));
  if (!stats.isFile()) refuse('is not a file');
  limit(stats.size, '', MAX_FILE_BYTES, 'bytes');
  return {
    name,
    version: [place, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join(' '),
    read: () => reading((file) => readFileSync(file)),
  };
}

function nodePlatform(): Platform {
  checkHost();
  const loadFonts = fontLoader({ engine: fontEngine, fontFile });
  return { rasterizer: new NativeRasterizer(), loadFonts };
}

let workspace: Workspace | undefined;

/** The workspace that the entries for Node share within one thread. */
export const nodeWorkspace = (): Workspace => (workspace ??= createWorkspace(nodePlatform()));
