import { rect, text } from '../../scene/builders/shapes';
import type { Text } from '../../scene/nodes';
import { backdrop, BLACK, WHITE, type InkProbe, type Range, type Sample } from '../sample';

// In ems, over the common monospaced fonts: from Inconsolata's advance to DejaVu's, and from
// Courier's capitals to DejaVu's ascenders.
const ADVANCES = [0.5, 0.62];
const HEIGHTS = [0.53, 0.82];
/** The widest gap between an H and the side of its column. */
const BEARING = 0.14;
/** For hinting, and for renderers that put glyphs on whole pixels. */
const SLACK = 0.06;
const BEFORE_X = { left: 0, center: 0.5, right: 1 };

/** Every text sample is this wide. */
const WIDTH = 240;

/** The ink of a line that starts and ends with an H, spaces aside, and has no descender. */
function inkOf({ x, y, text: line, size, align }: Text, about: string): InkProbe {
  const range = (from: number, ems: number[], less = 0, more = 0): Range => [
    Math.floor(from + (Math.min(...ems) - less - SLACK) * size),
    Math.ceil(from + (Math.max(...ems) + more + SLACK) * size),
  ];
  const edge = (column: number): number[] =>
    ADVANCES.map((advance) => (column - line.length * BEFORE_X[align]) * advance);
  return {
    area: { x: 0, y: y - size * 1.25, w: WIDTH, h: size * 1.75 },
    left: range(x, edge(line.indexOf('H')), 0, BEARING),
    right: range(x, edge(line.lastIndexOf('H') + 1), BEARING),
    top: range(y, [-HEIGHTS[0], -HEIGHTS[1]]),
    bottom: range(y, [0]),
    about,
  };
}

/** Lines one under another, each with what it shows. */
function lines(name: string, ...rows: [Text, string][]): Sample {
  const ink = rows.map(([line, about]) => inkOf(line, about));
  const height = Math.max(...ink.map(({ area }) => area.y + area.h));
  return { name, scene: [backdrop(WIDTH, height), ...rows.map(([line]) => line)], probes: [], ink };
}

function colored(name: string, css: string, color: string, about: string): Sample {
  const line = text(20, 100, 'HH', css, 80);
  return { ...lines(name, [line, about]), ink: [{ ...inkOf(line, about), color }] };
}

function covered(): Sample {
  const line = text(20, 50, 'HH', WHITE, 40);
  return {
    name: 'text-order',
    scene: [backdrop(WIDTH, 70), line, rect(4, 38, 100, 20, BLACK)],
    probes: [],
    ink: [{ ...inkOf(line, 'a Text whose lower half a later Rect covers'), bottom: [36, 39] }],
  };
}

/** Greek and Cyrillic capitals that look like an H, and dashes, which look like no substitute for them. */
function scripts(): Sample {
  const capitals = text(20, 40, 'HHHH', WHITE, 32);
  const dashes = text(20, 96, 'HHH', WHITE, 32);
  return {
    name: 'text-scripts',
    scene: [
      backdrop(WIDTH, 112),
      { ...capitals, text: '\u0397éЖ\u041d' },
      { ...dashes, text: '———' },
    ],
    probes: [],
    ink: [
      inkOf(capitals, 'a Text in Greek and Cyrillic'),
      { ...inkOf(dashes, 'a Text of em dashes'), top: [82, 89], bottom: [84, 92] },
    ],
  };
}

function sizeless(): Sample {
  const sample = lines('text-zero-size', [
    text(20, 40, 'H', WHITE, 32),
    'a Text beside one of size 0',
  ]);
  const unseen = [text(120, 40, 'HHHH', WHITE, 0), text(120, 40, '', WHITE, 32)];
  return { ...sample, scene: [...sample.scene, ...unseen] };
}

/** Lines whose look depends on the font, so that only drawing them without an error is checked. */
const unmeasured = (name: string, ...texts: string[]): Sample => ({
  name,
  scene: [
    backdrop(WIDTH, texts.length * 32 + 8),
    ...texts.map((line, i) => text(8, i * 32 + 26, line, WHITE, 16)),
  ],
  probes: [],
});

export const textSamples = (): Sample[] => [
  lines(
    'text',
    [text(20, 40, 'HH', WHITE, 32), 'a Text on its baseline'],
    [text(20, 76, 'HHHHHHHHHHHHHHHHHHHHH', WHITE, 16), 'a long, small Text'],
  ),
  lines(
    'text-align',
    [text(100, 40, 'HH', WHITE, 32, 'right'), 'a right-aligned Text'],
    [text(100, 96, 'HH', WHITE, 32, 'center'), 'a centred Text'],
    [text(100, 152, 'HH', WHITE, 32, 'left'), 'a left-aligned Text'],
  ),
  lines(
    'text-spaces',
    [text(10, 30, '  H   H', WHITE, 24), 'a Text whose spaces are kept'],
    [text(200, 72, 'H  ', WHITE, 24, 'right'), 'a right-aligned Text that ends in spaces'],
    [text(10, 114, 'H\tH\nH', WHITE, 24), 'a Text whose tab and line break are spaces'],
  ),
  lines('text-markup', [text(10, 30, 'H<b>&lt"\'H', WHITE, 24), 'a Text that looks like markup']),
  colored('text-color', '#ff8000', '#ff8000', 'an orange Text'),
  colored('text-alpha', '#ffffff80', '#808080', 'a Text with alpha'),
  covered(),
  sizeless(),
  scripts(),
  unmeasured('text-unicode', 'Zoë Ωμέγα Игрок e\u0301', 'Zoë 🐍 7', '得点 5'),
  unmeasured('text-controls', 'a\u0007b\u001b[31mc\ud800d\uffff', ')] \\ %s $& -->'),
];
