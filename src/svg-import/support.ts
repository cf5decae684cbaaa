// What a file may contain. An element, a CSS property or a value that is not listed here or in
// properties.ts is refused by name, so that nothing is silently drawn unlike Chromium.
import { show } from '../check/expect';
import { STEPS, type WorkBudget } from './budget';
import { NUMBER, split, wordsIn } from './values';
import { cannotDraw, textIn, type Element } from './xml';

type Test = (value: string) => boolean;

const setOf = (names: string): ReadonlySet<string> => new Set(names.match(/\S+/g));

/** Tests for any of the patterns that spaces separate. Each must match the whole string. */
function anyOf(patterns: string): Test {
  const pattern = new RegExp(`^(?:${patterns.trim().replace(/\s+/g, '|')})$`, 'i');
  return (value) => pattern.test(value);
}

export const MARKABLE = setOf('path line polyline polygon');
export const SHAPES = new Set([...MARKABLE, 'rect', 'circle', 'ellipse']);
export const DRAWN = new Set([...SHAPES, 'svg', 'g', 'a', 'switch', 'use', 'image', 'text']);
const ANIMATIONS = setOf('animate animateMotion animateTransform set');

/** Definitions and metadata, which draw nothing where they stand. */
const NOT_RENDERED = setOf(`
  defs symbol marker clipPath mask filter pattern linearGradient radialGradient stop tspan
  title desc metadata style script view cursor color-profile font font-face`);

export const refuseElement = ({ place }: Element): never =>
  cannotDraw(place, 'this element', 'convert it to paths, or remove it');

/** Refuses an element that is being skipped, unless it has nothing to show. */
export function checkSkipped(element: Element): void {
  const { name, children } = element;
  const isForeign = name.startsWith('{');
  if (isForeign || DRAWN.has(name) || NOT_RENDERED.has(name) || ANIMATIONS.has(name)) return;
  // Editors leave empty text boxes behind.
  const isBlank = textIn(element).trim() === '';
  if (isBlank && /^(flowRoot|textArea|textPath)$/.test(name)) return;
  if (isBlank && name === 'foreignObject' && children.length === 0) return;
  refuseElement(element);
}

/** Whether an element is meant for a viewer in English that has a browser's extensions. */
export function passesConditions({ attributes }: Element): boolean {
  const languages = attributes.get('systemLanguage') ?? 'en';
  const extensions = attributes.get('requiredExtensions') ?? '/1999/xhtml';
  return /(^|,)\s?en\b/i.test(languages) && /\/1999\/xhtml$|\/MathML$/.test(extensions);
}

/** Whether an element is an animation that starts by itself, and then loops or leaves a change. */
export function isLastingAnimation(element: Element, budget: WorkBudget): boolean {
  const { name, attributes, place } = element;
  if (!ANIMATIONS.has(name)) return false;
  const begin = attributes.get('begin') ?? '0s';
  budget.spend(begin.length * STEPS.character, place);
  const starts = split(begin, ';');
  if (starts.every((it) => /^indefinite$|\b(click|mouse\w+|focus\w*)\b/.test(it))) return false;
  const isTime = (text = ''): boolean => /^\s*-?[\d.:]+(h|min|m?s)?\s*$/.test(text);
  const loops = ['repeatCount', 'repeatDur'].some((it) => attributes.get(it)?.match('indefinite'));
  const ends = starts.every(isTime) && isTime(attributes.get('dur')) && !loops;
  return !ends || attributes.get('fill') === 'freeze';
}

/** Whether every item of a list matches a pattern. */
function listOf(item: string): Test {
  const pattern = new RegExp(`${item}\\s*,?\\s*`, 'g');
  return (value) => value.replace(pattern, '') === '';
}

const isNumbers = listOf(NUMBER);
const isLengths = listOf(`${NUMBER}(?:%|px|em|pt|pc|in|cm|mm)?`);

/** The attribute has none of the units and functions that CSS adds. */
function isTransformList(value: string): boolean {
  const call = /(?:matrix|translate|scale|rotate|skew[XY])\s*\(([^()]*)\)\s*,?\s*/g;
  const rest = value.replace(call, (whole, inside: string) =>
    isNumbers(inside.trim()) && !/,\s*$/.test(inside) ? '' : whole,
  );
  return rest === '' || value === 'none';
}

/**
 * The attributes of which only some values are drawn. SVG's other attributes are properties, or
 * take keywords and names that are all understood. Browsers ignore those that SVG does not define.
 */
const ATTRIBUTE_VALUES: Record<string, Test> = {
  'transform gradientTransform patternTransform': isTransformList,
  'x1 y1 x2 y2 fx fy fr dx dy offset refX refY markerWidth markerHeight textLength': isLengths,
  'viewBox points values tableValues kernelMatrix baseFrequency radius': isNumbers,
  stdDeviation: (value) => isNumbers(value) && !/(^|[\s,])-/.test(value),
  preserveAspectRatio: (value) => /^(none|xM(in|id|ax)YM(in|id|ax))(\s+(meet|slice))?$/.test(value),
  orient: anyOf(`auto auto-start-reverse ${NUMBER}(deg|grad|rad|turn)?`),
  'in in2': (value) => !/^(Fill|Stroke)Paint$/.test(value),
  pathLength: (value) => Number(value) > 0,
  bias: (value) => Number(value) === 0,
  stitchTiles: (value) => value !== 'stitch',
  kernelUnitLength: () => false,
};
const ATTRIBUTES = new Map<string, Test>();
for (const [names, test] of Object.entries(ATTRIBUTE_VALUES))
  for (const name of wordsIn(names)) ATTRIBUTES.set(name, test);

/** What a program writes when it has no value, and what no browser takes for one. */
export const isMistake = anyOf(`null undefined nan none #\\w* -(moz|ms|o)-.* (-${NUMBER}(px|%)?)?`);
const isMissing = anyOf('(null|undefined)?');

export function checkAttributes(element: Element, budget: WorkBudget): void {
  const { attributes, name: tag, place } = element;
  attributes.forEach((text, name) => {
    const isPosition = /^(text|tspan)$/.test(tag) && /^(x|y|rotate)$/.test(name);
    const isDrawn = isPosition ? isLengths : ATTRIBUTES.get(name);
    if (!isDrawn || isMissing(text)) return;
    budget.spend((text.length * STEPS.character) / 2, place);
    if (!isDrawn(text.trim())) cannotDraw(place, `the attribute ${name}=${show(text)}`);
  });
}

/** Properties for interaction, for the layout of HTML and for editors, and those of other browsers. */
const isIgnored = anyOf(`
  [^a-z].* cursor pointer-events user-.* touch-action tap-highlight-color transition.* will-change
  (min-|max-)?(inline|block)-size (min|max)-(width|height) aspect-ratio box-sizing float clear
  position z-index (flex|grid|align|justify|place).* order gap vertical-align line-height
  text-(align.*|indent|overflow|orientation|rendering|size-adjust|decoration-(color|style))
  word-(wrap|break) overflow-wrap font-smoothing kerning glyph-orientation-.* block-progression
  (color|buffered)-rendering color-profile enable-background solid-(color|opacity) speak
  shape-(inside|subtract|padding|margin) (print-)?color-adjust backface-visibility
  (border|outline)(-(top|right|bottom|left))?-(color|width) outline-offset
  background-(position.*|repeat|size|attachment|origin)`);

/** Only the root has a CSS box, so these are ignored on other elements. */
export const isBoxProperty = anyOf(
  '(background|border|margin|padding|inset).* top right bottom left box-shadow clip',
);

/** These matter only where there is text. Editors write them on every path. */
export const isTextProperty = anyOf(`
  font(?!-size$).* text-.* white-space.* (letter|word)-spacing writing-mode unicode-bidi
  baseline-.* \\w+-baseline`);

const isZero = anyOf('0+(\\.0*)?[a-z%]*');
const isNoOffset: Test = (value) => wordsIn(value).every((it) => it === 'auto' || isZero(it));
const isNeutral = anyOf('none normal auto initial inherit unset revert');
const LINE_STYLE = /\b(solid|dashed|dotted|double|groove|ridge|inset|outset|auto)\b|var\(/i;

/** The values that change nothing, for the properties where those are not just the neutral ones. */
const INERT_VALUES: readonly [isNamed: Test, isInert: Test][] = [
  [anyOf('all d overflow-[xy]'), () => false],
  [anyOf('font-stretch font-width'), anyOf('normal 100% inherit')],
  [anyOf('font-(?!size-adjust).*'), anyOf('normal auto initial inherit unset')],
  [anyOf('text-decoration(-line)?'), (value) => !/line|error/i.test(value)],
  [anyOf('writing-mode'), anyOf('horizontal-tb (lr|rl)(-tb)? inherit')],
  [anyOf('unicode-bidi'), anyOf('normal embed isolate inherit')],
  [anyOf('baseline-shift'), anyOf('baseline inherit 0[a-z%]*')],
  [anyOf('color-scheme'), (value) => /light/i.test(value) || !/dark/i.test(value)],
  [anyOf('(margin|padding|inset).* top right bottom left'), isNoOffset],
  [
    anyOf('(border|outline)(-(top|right|bottom|left))?(-style)?'),
    (value) => !LINE_STYLE.test(value) || wordsIn(value).some(isZero),
  ],
  // An animation that ends and leaves no change has the same last frame as none.
  [
    anyOf('animation(-(?!timeline|range).*)?'),
    (value) => !/(^|[\s,])(forwards|both|infinite|paused)\b/i.test(value),
  ],
];

/** Whether a declaration of a property that is not drawn leaves the picture as it is. */
export function isInert(name: string, value: string): boolean {
  if (isIgnored(name) || isMissing(value)) return true;
  const rule = INERT_VALUES.find(([isNamed]) => isNamed(name));
  return rule ? rule[1](value) : isNeutral(value);
}
