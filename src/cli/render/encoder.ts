// From what a file shows to the bytes of one format. Each format loads only the code that it needs.
import { CELL } from '../../games/grid';
import type { Scene, Viewport } from '../../scene/shapes';
import { viewportOf } from '../../scene/viewport';
import type { Host } from '../host';
import { STANDARD } from '../read';
import type { Request } from './request';
import type { Subject } from './subject';
import { framesOf, stillOf } from './turns';

export type Encoder = (subject: Subject) => string | Uint8Array;

/** A scene under this size, such as a sprite, would come to a few characters, so it is enlarged. */
const TINY = 3 * CELL;

/** Scene units to one character: `natural`, unless that is too coarse or too wide for the window. */
function cellFor(scene: Scene, natural: Viewport, request: Request, host: Host): Viewport {
  const { width, height } = viewportOf(scene);
  if (request.columns) {
    return { width: width / request.columns, height: (2 * width) / request.columns };
  }
  const toWindow = request.out === STANDARD && request.outDir === undefined;
  const most = (toWindow && host.stdout.columns) || Infinity;
  const side = Math.max(width, height);
  const factor = Math.max(side < TINY ? side / (16 * CELL) : 1, width / natural.width / most);
  return { width: natural.width * factor, height: natural.height * factor };
}

export async function encoderFor(host: Host, request: Request): Promise<Encoder> {
  const { format, size, fonts, turn, from, to, delay, hold, loop } = request;
  switch (format) {
    case 'png': {
      const { render } = (await import('../../interpreters/png')).png({ ...size, fonts });
      return ({ turns }) => render(stillOf(turns, turn));
    }
    case 'svg': {
      const { render } = (await import('../../interpreters/svg')).svg(size);
      return ({ turns }) => render(stillOf(turns, turn));
    }
    case 'gif':
    case 'apng': {
      const animator = (await import('../../animate'))[format];
      const { render } = animator({ ...size, fonts, hold, loop });
      return ({ turns }) => render(framesOf(turns, from, to, delay));
    }
    case 'txt': {
      const { ascii } = await import('../../interpreters/ascii');
      return ({ turns, grain }) => {
        const scene = stillOf(turns, turn);
        const cell = cellFor(scene, { width: grain.txt, height: grain.txt }, request, host);
        return `${ascii({ cell }).render(scene)}\n`;
      };
    }
    case 'ansi': {
      const { ansi } = await import('../../interpreters/ansi');
      return ({ turns, grain }) => {
        const scene = stillOf(turns, turn);
        const cell = cellFor(scene, { width: grain.ansi, height: 2 * grain.ansi }, request, host);
        return `${ansi({ cell, background: size.background }).render(scene)}\n`;
      };
    }
  }
}
