import { SceneprintError } from '../../../check/error';
import { resvgOptions, type TreeClass } from './binary';
import { findFont } from './modules';
import { loadPackedFont } from './on-demand';

const ONE_LETTER = '<svg xmlns="http://www.w3.org/2000/svg"><text>l</text></svg>';

/**
 * DejaVu Sans Mono. resvg reads fonts only from real files, and draws nothing, in silence, without
 * one. A bundle may have left the package's file behind, and Yarn may keep it in a zip, which only
 * Node's `fs` can see into. Then the font is written to the temporary folder.
 */
export class ShippedFont {
  private path: string | undefined;
  private content: Uint8Array | undefined;

  bytes(): Uint8Array {
    if (this.content) return this.content;
    const installed = findFont();
    return (this.content = installed
      ? process.getBuiltinModule('node:fs').readFileSync(installed)
      : process.getBuiltinModule('node:zlib').gunzipSync(Buffer.from(loadPackedFont(), 'base64')));
  }

  /** A file that resvg has been seen to draw with. It is looked for each time, for it may have gone. */
  file(Tree: TreeClass): string {
    if (this.path && process.getBuiltinModule('node:fs').existsSync(this.path)) return this.path;
    const draws = (file: string): boolean =>
      new Tree(ONE_LETTER, resvgOptions([file])).getBBox() !== undefined;
    const installed = findFont();
    return (this.path = installed && draws(installed) ? installed : this.writeCopy());
  }

  private writeCopy(): string {
    const { mkdtempSync, rmSync, writeFileSync } = process.getBuiltinModule('node:fs');
    const { tmpdir } = process.getBuiltinModule('node:os');
    const { join } = process.getBuiltinModule('node:path');
    try {
      const folder = mkdtempSync(join(tmpdir(), 'sceneprint-'));
      process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
      const file = join(folder, 'DejaVuSansMono.ttf');
      writeFileSync(file, this.bytes());
      return file;
    } catch (cause) {
      const advice =
        'keep sceneprint out of the bundle, or set TMPDIR to a folder that can be written';
      const message = `the font is not installed as a file, and could not be unpacked: ${advice}`;
      throw new SceneprintError('INVALID_FONT', message, { cause });
    }
  }
}
