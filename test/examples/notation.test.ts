import { Chess } from 'chess.js';
import { expect, test } from 'vitest';
import { gameOf } from '../../examples/playground/cards/notation';

const PLAIN = '1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O';

function endOf(pgn: string) {
  const game = new Chess();
  game.loadPgn(pgn);
  return game.fen();
}

test.each([
  ['comments in a row', `{A} {B} ${PLAIN.replace('e5', 'e5 {[%clk 0:03]} { (a; b) }')} {C}{D}`],
  ['no-break spaces', PLAIN.replaceAll(' ', '\u00a0')],
  [
    'narrow spaces, a BOM and CRLF',
    `\ufeff${PLAIN.replaceAll('. ', '.\u202f').replaceAll(' ', '\r\n')}`,
  ],
  ['a draw in fractions', `[Result "½-½"]\n\n${PLAIN} ½-½`],
  ['typeset dashes and signs', `${PLAIN.replace('O-O', '0–0').replaceAll('x', '×')} 1–0`],
  ['figurines', PLAIN.replace('Nf3', '♘f3').replace('Nc6', '♞c6').replaceAll('B', '♗')],
  ['nested variations', PLAIN.replace('e5', '(1. d4 {x} (1. c4) d5) 1… e5 (1... c5)')],
  ['annotations', PLAIN.replace('e5', 'e5!? $14 $1 +/- ; a note\n% another\n')],
  ['no spaces after numbers', PLAIN.replaceAll('. ', '.')],
  ['brackets in a tag', `[Event "A [b] \\"c\\" {d"]\n${PLAIN} *`],
  ['a comment that is still being typed', `${PLAIN} {White cast`],
])('the playground reads a PGN with %s', (_, pgn) => {
  const positions = gameOf(pgn);
  expect([positions.length, positions.at(-1)!.fen]).toEqual([10, endOf(PLAIN)]);
});

test('it plays on from a FEN tag, through en passant, promotion and long castling', () => {
  const start = '[FEN "r3k3/8/8/8/1p6/8/P6p/4K3 w q - 0 30"]';
  const moves = '30. a4 bxa3 e.p. 31. Kd2 h1=Q 32. Kc2 0-0-0';
  const plain = moves.replace(' e.p.', '').replace('0-0-0', 'O-O-O');
  expect(gameOf(`${start} ${moves}`).at(-1)!.fen).toBe(endOf(`${start}\n\n${plain}`));
  expect(gameOf(start)).toHaveLength(1);
  expect(() => gameOf(`${start} 30. a4 Ke6`)).toThrow('30... Ke6 is not a legal move.');
});

test.each([
  [`${PLAIN} Nf3`, '5... Nf3 is not a legal move.'],
  ['e4 e5 e5', '2. e5 is not a legal move.'],
  [`${PLAIN} 1-0 ${PLAIN}`, 'Paste one game at a time.'],
])('it refuses %s', (pgn, message) => {
  expect(() => gameOf(pgn)).toThrow(message);
});
