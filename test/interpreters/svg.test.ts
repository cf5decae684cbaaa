import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { circle, pixels, rect, svg, text } from 'sceneprint';
import { samples } from 'sceneprint/testing';
import { expect, test } from 'vitest';
import { decodePng } from '../support/decode';
import { freeze } from '../support/freeze';

/** The elements of a document, in order. It throws unless the XML is well-formed. */
function elements(markup: string) {
  const [parser, found] = [new SaxesParser(), [] as Record<string, string>[]];
  parser.on('opentag', ({ name, attributes }) => found.push({ name, ...attributes }));
  parser.on('text', (content) => (found.at(-1)!.content ??= content));
  parser.write(markup).close();
  return found;
}

const label = (line: string) =>
  svg().render([text(0, 20, line, 'red', 16)], { width: 99, height: 30 });

test('shapes become elements in order, in output pixels', () => {
  const scene = [
    rect(0, 0, 40, 20, 'navy'),
    circle(5, 6, 2, '#ff000033'),
    text(20, 15, 'hi', 'white', 8, 'center'),
  ];
  expect(elements(svg({ scale: 2 }).render(freeze(scene)))).toMatchObject([
    {
      name: 'svg',
      xmlns: 'http://www.w3.org/2000/svg',
      width: '80',
      height: '40',
      viewBox: '0 0 80 40',
    },
    { name: 'rect', width: '80', height: '40', fill: '#000080' },
    { name: 'circle', cx: '10', cy: '12', r: '4', fill: '#ff0000', 'fill-opacity': '0.2' },
    { name: 'text', x: '40', y: '30', 'font-size': '16', 'text-anchor': 'middle', content: 'hi' },
  ]);
});

test('text names the shipped font, then monospace', () => {
  expect(elements(label('a'))[1]['font-family']).toMatch(/^.DejaVu Sans Mono., monospace$/);
});

test.each(samples)(
  '$name is well-formed, and its five shapes have no id to clash in a page',
  ({ scene, viewport }) => {
    const found = elements(svg({ width: 300, height: 50 }).render(scene, viewport));
    const isFlat = scene.every(({ tag }) => /Rect|Text|Circle|Polygon|Pixels/.test(tag));
    expect(found.filter((it) => isFlat && ('id' in it || 'opacity' in it))).toEqual([]);
  },
);

test.each(['Tom & "Jo" <3', '</text><script>1</script>', ']]> &amp; $&', '  7   pts'])(
  '%j stays text',
  (line) => {
    expect(elements(label(line)).slice(1)).toMatchObject([{ name: 'text', content: line }]);
  },
);

test('any string gives well-formed XML with no raw control character', () => {
  const unit = fc.oneof(
    fc.nat(0xffff),
    fc.nat(0xa0),
    fc.constantFrom(7, 27, 0xd800, 0xdfff, 0xfffe, 0xffff),
  );
  fc.assert(
    fc.property(fc.array(unit, { minLength: 1 }), (units) => {
      const markup = label(String.fromCharCode(...units));
      expect(elements(markup)).toHaveLength(2);
      expect(markup.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cs}]/u);
    }),
  );
});

test.each([
  [1, 1],
  [160, 144],
  [64, 255],
])('an image of %i×%i is embedded without loss', (width, height) => {
  const data = Uint8Array.from({ length: width * height * 4 }, (_, i) => i * 7 + (i >> 8));
  const [, { href }] = elements(svg().render([pixels(0, 0, 9, 9, { width, height, data })]));
  const image = decodePng(Buffer.from(href.replace('data:image/png;base64,', ''), 'base64'));
  expect(image.width).toBe(width);
  expect(Buffer.compare(image.data, data)).toBe(0);
});

test('a later change to the options has no effect', () => {
  const options = { width: 8 };
  const { render } = svg(options);
  options.width = 99;
  expect(elements(render([]))[0].width).toBe('8');
});
