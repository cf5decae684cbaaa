import { newGame, rect } from 'sceneprint';
import { animatedWebp, apng, gif } from 'sceneprint/animate';
import { jpeg } from 'sceneprint/jpeg';
import { png, thumbnail } from 'sceneprint/png';
import { webp } from 'sceneprint/webp';
import { expect, test } from 'vitest';

const frames = ['red', 'blue'].map((color) => [rect(0, 0, 4, 4, color)]);

test.each([
  ['png', () => [png().render(frames[0])], 'iVBORw0KGg'],
  ['thumbnail', () => [thumbnail(newGame(1))], 'iVBORw0KGg'],
  ['apng', () => [apng().render(frames)], 'iVBORw0KGg'],
  ['jpeg', () => [jpeg().render(frames[0])], '/9j/'],
  ['webp', () => [webp().render(frames[0])], 'UklGR'],
  ['animatedWebp', () => [animatedWebp().render(frames)], 'UklGR'],
  ['gif', () => [gif().render(frames)], 'R0lGODlh'],
  ['stream', () => [...gif().stream(frames)], 'R0lGODlh'],
])('%s gives a Buffer, whose memory holds nothing else', (_, make, start) => {
  const parts = make();
  expect(parts[0].toString('base64').slice(0, start.length)).toBe(start);
  for (const part of parts) {
    expect(Buffer.isBuffer(part)).toBe(true);
    expect(part.buffer.byteLength).toBe(part.length);
  }
});
