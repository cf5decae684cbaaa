// A hand of cards is dealt into a fan, and one is flipped. `keyed` is all that it does about motion.
import { gradient, keyed, rotate, roundRect, scale, shadow, stroke, translate } from 'sceneprint';
import type { Scene } from 'sceneprint';
import { typeset } from 'sceneprint/text';
import { fontsOf } from '../fonts';

const font = fontsOf(700);
const words = (x: number, y: number, text: string, size: number, color: string): Scene =>
  typeset(x, y, text, { font, size, color, align: 'center' }).scene;

const HAND = ['10♥', 'J♣', 'Q♦', 'K♠', 'A♥'];
const PAPER = roundRect(-40, -56, 80, 112, 8, 'ivory');
const BACK = [PAPER, roundRect(-35, -51, 70, 102, 5, '#274690'), ...words(0, 14, '⚜', 40, 'gold')];

function face(card: string): Scene {
  const [rank, suit] = [card.slice(0, -1), card.slice(-1)];
  const ink = '♥♦'.includes(suit) ? 'crimson' : '#222';
  return [PAPER, ...words(-25, -35, rank, 19, ink), ...words(0, 22, suit, 46, ink)];
}

const outlined = (name: Scene): Scene => [stroke(name, 7, '#06281c', { join: 'round' }), ...name];

/** The last card is dealt face down. `flip` goes from 1, through 0 on edge, to -1 for face up. */
function view(dealt: number, flip = 1): Scene {
  const cards = HAND.map((card, i) => {
    const width = i >= dealt ? 1 : i < HAND.length - 1 ? -1 : flip;
    const side = scale(width < 0 ? face(card) : BACK, { x: Math.abs(width), y: 1 });
    const fanned = translate(rotate(side, (i - 2) * 0.24, { x: 0, y: 170 }), 310, 112);
    const thing = keyed(card, i < dealt ? fanned : translate(rotate(side, 0), 72 + i, 116 + i));
    return [...shadow(thing, { blur: 8, y: 2 }), ...thing];
  });
  return [
    gradient(0, 0, 480, 250, ['#1f9064', '#11593e'], { radial: true }),
    ...outlined(words(74, 228, 'Dealer', 28, 'white')),
    ...outlined(words(310, 228, 'Ada', 28, 'gold')),
    ...cards.slice(dealt).reverse().flat(),
    ...cards.slice(0, dealt).flat(),
  ];
}

export const frames = [...[0, 1, 2, 3, 4, 5].map((dealt) => view(dealt)), view(5, 0), view(5, -1)];
