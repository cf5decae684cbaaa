// What a browser shows of these documents is tested in test/browser/animated-svg.test.ts.
import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { animatedSvg, pixels, rect, svg, text } from 'sceneprint';
import { expect, test } from 'vitest';
import { snakeGame } from '../bench/scenes';
import { throughResvg } from '../support/peers';
import { anyColor, circles, polygons, rects, texts, VIEWPORT } from '../support/random-scenes';
import { distance } from '../support/reference';

const GROUND = rect(0, 0, 40, 6, 'navy');
const cell = (x: number) => [GROUND, rect(x, 2, 2, 2, 'red')];

/** The shapes of a document, read by an XML parser, each with the pictures in which it shows. */
function shapesOf(markup: string) {
  const shapes: { element: object; from: number; to: number }[] = [];
  let [from, to] = [0, Infinity];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    if (name === 'g' && attributes.style) [from, to] = attributes.style.match(/\d+/g)!.map(Number);
    else if (!['svg', 'g', 'style'].includes(name)) {
      shapes.push({ element: { name, ...attributes }, from, to });
    }
  });
  parser.on('closetag', ({ name }) => name === 'g' && ([from, to] = [0, Infinity]));
  parser.write(markup).close();
  return shapes;
}

test('each picture has the elements that svg writes, in the same order', () => {
  const scenes = fc
    .array(fc.oneof(rects(anyColor), circles, polygons, texts), { minLength: 8, maxLength: 8 })
    .chain((all) =>
      fc.array(fc.shuffledSubarray([...all, all[0]]), { minLength: 1, maxLength: 8 }),
    );
  fc.assert(
    fc.property(scenes, (frames) => {
      const stills = frames.map((scene) => svg().render(scene, VIEWPORT));
      const shapes = shapesOf(animatedSvg().render(frames, VIEWPORT));
      stills
        .filter((still, i) => still !== stills[i - 1])
        .forEach((still, i) => {
          const showing = shapes.filter(({ from, to }) => from <= i && i < to);
          expect(showing.map((it) => it.element)).toEqual(shapesOf(still).map((it) => it.element));
        });
    }),
    { numRuns: 50 },
  );
});

test('300 frames of Snake are under 100 KB, with no script and the background once', () => {
  const markup = animatedSvg().render(snakeGame(0));
  expect(markup.length).toBeLessThan(100_000);
  expect(markup).not.toMatch(/<script| on\w+=/);
  expect(markup.match(/#111111/g)).toHaveLength(1);
});

test('an image is written once wherever it moves, and again only if it is overwritten', () => {
  const image = { width: 1, height: 1, data: Uint8Array.of(0, 0, 0, 255) };
  function* frames() {
    for (const [x, red] of [10, 10, 20, 10].entries()) {
      image.data[0] = red;
      yield [GROUND, pixels(x, 0, 4, 4, image)];
    }
  }
  expect(
    animatedSvg()
      .render(frames())
      .match(/data:image/g),
  ).toHaveLength(2);
});

test('a renderer that plays no animation shows the last frame', () => {
  const [animated, last] = [animatedSvg().render([0, 9, 30].map(cell)), svg().render(cell(30))];
  expect(distance(throughResvg(animated), throughResvg(last)).worst).toBe(0);
});

test.each([
  ['frames that are all alike', [cell(0), cell(0)], {}],
  ['frames that take no time', [cell(0), cell(5)], { delay: 0, hold: 0 }],
])('%s make a still', (_, frames, options) => {
  expect(animatedSvg(options).render(frames)).not.toContain('<style');
});

test("a player's name stays text", () => {
  const name = '</style><script>alert("&")</script>';
  const markup = animatedSvg().render([cell(0), [GROUND, text(0, 5, name, 'red', 2)]]);
  expect(shapesOf(markup).map(({ element }: any) => element.name)).not.toContain('script');
});

test.each([
  [[], {}, 'frames: there are none'],
  [[cell(0), [rect(0, 0, 1, 1, 'gren')]], {}, 'frames[1][0].color: "gren" is not a CSS colour'],
  [[cell(0)], { loop: -1 }, 'loop: expected a whole number from 0 up'],
  [[cell(0)], { width: 0 }, 'width: expected a whole number from 1 up'],
  [[cell(0)], null, 'options: expected an object'],
])('bad input %# gets an error with its place', (frames: any, options: any, message) => {
  expect(() => animatedSvg(options).render(frames)).toThrow(message);
});

test('a document that grows too long is refused at the frame that does it', () => {
  function* frames() {
    for (let i = 0; ; i++) yield [GROUND, text(0, 5, String(i).padEnd(10_000, 'x'), 'red', 2)];
  }
  expect(() => animatedSvg().render(frames())).toThrow(
    /^frames\[31\d\d\]: animation: .* characters of SVG is over the limit of 32,000,000/,
  );
});
