// The rank card, its leaderboard and the share card.
import { boundsOf, viewportOf } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { typeset } from 'sceneprint/text';
import { expect, test } from 'vitest';
import { fonts } from '../../examples/card/assets';
import { players, theme } from '../../examples/rank-card/assets';
import { leaderboard } from '../../examples/rank-card/leaderboard';
import { bar, view } from '../../examples/rank-card/view';
import { pixelAt } from '../support/decode';

const NAMES = [
  'Łukasz Şükrü Nguyễn',
  'Иван Γιώργος',
  'عبد الرحمن דוד',
  '판다 小火龙 はなこ',
  'खिलाड़ी สมชาย',
  '𝐁𝐨𝐛 👩‍🚀🇧🇷',
];

/** What follows the background, the photograph and the shadow: the panel, and all that is on it. */
const panelOf = (scene) => boundsOf(scene.slice(3));

test.each(NAMES)('both cards have the letters of %s', (name) => {
  for (const font of [theme.font, fonts.bold, fonts.regular])
    expect(typeset(0, 0, name, { font, size: 20, color: 'red' }).missing).toEqual([]);
});

test.each(NAMES)(
  'a very long %s, a large rank and many badges leave the panel as it is',
  (name) => {
    const usual = panelOf(view(players[0], theme));
    const crowded = { name: name.repeat(9), rank: 123_456, badges: Array(9).fill('🏆 Champion') };
    const { x, y, w, h } = panelOf(view({ ...players[0], ...crowded }, theme));
    [x - usual.x, y - usual.y, w - usual.w, h - usual.h].forEach((it) => expect(it).toBeCloseTo(0));
  },
);

test.each([0, 0.02, 0.5, 1, 3])(
  'a bar at %d stays in its track, and ends where it should',
  (part) => {
    const [track, ...done] = bar({ ...players[0], xp: 100 * part, goal: 100 }, 400, 40);
    const viewport = { width: 400, height: 40 };
    const inTrack = rgba().render([{ ...track, color: 'red' }], viewport).data;
    const filled = rgba().render(done, viewport);
    const outside = filled.data.filter((alpha, i) => i % 4 === 3 && alpha > inTrack[i] + 32);
    expect(outside).toHaveLength(0);
    const middle = Array.from({ length: 400 }, (_, x) => pixelAt(filled, x, 20)[3] > 128);
    expect(middle.lastIndexOf(true) + 1).toBe(400 * Math.min(1, part));
  },
);

test('a leaderboard grows by the same height for each player, and its photograph fills it', () => {
  const boards = [1, 2, 12].map((count) => leaderboard(Array(count).fill(players[0]), theme));
  const [one, two, twelve] = boards.map((it) => viewportOf(it).height);
  expect(twelve - one).toBeCloseTo(11 * (two - one));
  expect(two - one).toBeGreaterThan(70);
  const picture = rgba({ width: 300 }).render(boards[1]);
  expect(picture.data.every((byte, i) => i % 4 < 3 || byte === 255)).toBe(true);
});
