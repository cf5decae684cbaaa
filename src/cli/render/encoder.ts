// From the turns of a file to the bytes of one format. Each format loads only the code that it needs.
import type { Viewport } from '../../geometry/plane';
import type { Animator } from '../../interpreters/interpreter';
import { svg } from '../../interpreters/svg';
import type { Contents } from '../files/write';
import type { Host } from '../host';
import type { Content } from './content';
import type { Request } from './request';
import { framesOf, stillOf } from './turns';

export type Encoder = (content: Content, viewport?: Viewport) => Contents;

export async function encoderFor(host: Host, request: Request): Promise<Encoder> {
  const { format, size, fonts, dither, quality, turn, from, to, delay, hold, loop, tween } =
    request;
  const timing = { hold, loop, tween };
  const animated =
    (render: Animator<Contents>['render']): Encoder =>
    ({ turns }, viewport) =>
      render(framesOf(turns(), from, to, delay), viewport);
  switch (format) {
    case 'png': {
      const { render } = (await import('../../png')).png({ ...size, fonts });
      return ({ turns }) => render(stillOf(turns(), turn));
    }
    case 'jpeg': {
      const { render } = (await import('../../jpeg')).jpeg({ ...size, fonts, quality });
      return ({ turns }) => render(stillOf(turns(), turn));
    }
    case 'webp': {
      const { render } = (await import('../../webp')).webp({ ...size, fonts });
      return ({ turns }) => render(stillOf(turns(), turn));
    }
    case 'svg': {
      const { render } = svg(size);
      return ({ turns }) => render(stillOf(turns(), turn));
    }
    case 'gif': {
      const { stream } = (await import('../../animate')).gif({ ...size, fonts, dither, ...timing });
      return animated(stream);
    }
    case 'apng': {
      const { render } = (await import('../../animate')).apng({ ...size, fonts, ...timing });
      return animated(render);
    }
    case 'animated-webp': {
      const { render } = (await import('../../animate')).animatedWebp({
        ...size,
        fonts,
        ...timing,
      });
      return animated(render);
    }
    case 'animated-svg': {
      const { animatedSvg } = await import('../../interpreters/animated-svg');
      const { render } = animatedSvg({ ...size, ...timing });
      return animated(render);
    }
    case 'txt':
    case 'ansi': {
      const { textOf } = await import('./text');
      return ({ turns, textScale }) =>
        `${textOf(stillOf(turns(), turn), textScale, request, host)}\n`;
    }
  }
}
