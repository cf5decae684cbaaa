// The large parts that most programs never use. Run from source, they are plain imports. The build
// puts on-demand.dist.ts in this file's place, which loads each when it is first asked for.
import { engine, type FontEngine } from '../../../text/engine';
import packedFont from '../packed-font.json';

export { svgImage } from '../../load-svg/load-svg';

export const loadEngine = (): FontEngine => engine;

/** The shipped font, as gzip in base 64. */
export const loadPackedFont = (): string => packedFont;
