// Where a line may end.
import { segmentsOf } from '../scene/characters';
import type { Paragraph } from './paragraph';

/** Thai, Lao, Burmese and Khmer have no spaces between words. The platform has their dictionaries. */
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]+/g;

function breaksBetweenWords(text: string): number[] {
  return [...text.matchAll(UNSPACED)].flatMap(({ 0: run, index }) => {
    let offset = index;
    return segmentsOf(run, 'word')
      .slice(0, -1)
      .map((word) => (offset += word.length));
  });
}

/** The numbers of the characters before which a line may end, in order. The last is the paragraph's end. */
export function breaksOf({ characters, fonts }: Paragraph): number[] {
  const text = characters.map((it) => it.text).join('');
  const offsets = new Set([...fonts[0].engine.breaksIn(text), ...breaksBetweenWords(text)]);
  const breaks: number[] = [];
  let offset = 0;
  characters.forEach((character, i) => {
    offset += character.text.length;
    if (offsets.has(offset) || i === characters.length - 1) breaks.push(i + 1);
  });
  return breaks;
}
