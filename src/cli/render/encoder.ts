// From the turns of a file to the bytes of one format. Each format loads only the code that it needs.
import type { Viewport } from '../../geometry/plane';
import type { Animator, Interpreter } from '../../interpreters/interpreter';
import { svg } from '../../interpreters/svg';
import type { Contents } from '../files/write';
import type { Host } from '../host';
import type { Request } from './request';
import { framesOf, stillOf, type Content } from './turns';

export type Encoder = (content: Content, viewport?: Viewport) => Contents;

export async function encoderFor(host: Host, request: Request): Promise<Encoder> {
  const { format, size, font: fonts, dither, quality, turn, hold, loop, tween } = request;
  const raster = { ...size, fonts };
  const timing = { hold, loop, tween };
  const still =
    ({ render }: Interpreter<Contents>): Encoder =>
    ({ turns }) =>
      render(stillOf(turns(), turn));
  const animated =
    (render: Animator<Contents>['render']): Encoder =>
    ({ turns }, viewport) =>
      render(framesOf(turns(), request), viewport);
  const animators = () => import('../../animate');

  switch (format) {
    case 'png':
      return still((await import('../../png')).png(raster));
    case 'jpeg':
      return still((await import('../../jpeg')).jpeg({ ...raster, quality }));
    case 'webp':
      return still((await import('../../webp')).webp(raster));
    case 'svg':
      return still(svg(size));
    case 'gif':
      return animated((await animators()).gif({ ...raster, ...timing, dither }).stream);
    case 'apng':
      return animated((await animators()).apng({ ...raster, ...timing }).render);
    case 'animated-webp':
      return animated((await animators()).animatedWebp({ ...raster, ...timing }).render);
    case 'animated-svg': {
      const { animatedSvg } = await import('../../interpreters/animated-svg');
      return animated(animatedSvg({ ...size, ...timing }).render);
    }
    case 'txt':
    case 'ansi': {
      const { textOf } = await import('./text');
      return (content) => `${textOf(stillOf(content.turns(), turn), content, request, host)}\n`;
    }
  }
}
