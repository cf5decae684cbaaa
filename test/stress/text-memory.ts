// Typesets and draws a new name each time, in one synchronous loop. Prints the peak of resident
// memory, in MB, before it, halfway and after it.
import { rect } from 'sceneprint';
import { png } from 'sceneprint/png';
import { typeset } from 'sceneprint/text';
import { randomFrom } from '../bench/scenes';
import { font } from '../support/fonts';

const count = Number(process.argv[2]);
const random = randomFrom(1);
const peak = () => process.resourceUsage().maxRSS >> 10;
const some = (length: number, first: number, range: number) =>
  Array.from({ length }, () => String.fromCodePoint(first + Math.floor(random() * range))).join('');

/** Each has a number, so no two are alike. Most are Latin; some are Russian or Chinese, or have an emoji. */
function nameOf(i: number): string {
  const length = 2 + (i % 7);
  if (i % 50 === 0) return some(2, 0x4e00, 1000) + i;
  if (i % 10 === 1) return `${some(length, 0x430, 32)}${i}`;
  return `${some(1, 65, 26)}${some(length, 97, 26)}${i}${i % 50 === 2 ? some(1, 0x1f400, 60) : ''}`;
}

const fonts = [font('inter'), font('interCyrillic'), font('chinese')];
const style = {
  font: fonts,
  size: 16,
  color: 'white',
  align: 'center',
  maxWidth: 150,
  maxLines: 1,
} as const;
const [start, began] = [peak(), performance.now()];
let middle = 0;
for (let i = 0; i < count; i++) {
  if (i === count >> 1) middle = peak();
  png().render([rect(0, 0, 160, 24, 'navy'), ...typeset(80, 18, nameOf(i), style).scene]);
}
const seconds = Math.round(performance.now() - began) / 1000;
console.log(JSON.stringify({ start, middle, end: peak(), seconds }));
