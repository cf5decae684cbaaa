// A chat bot's rank card, 1200×630. It is pure, so it runs on a server and in a page alike.
import { circle, clip, column, gradient, panel, pixels, place, rect, roundRect } from 'sceneprint';
import { row, shadow, type Block, type Image, type Scene } from 'sceneprint';
import { crop } from 'sceneprint/image';
import { typeset } from 'sceneprint/text';
import type { Player, Theme } from './players';

/** A name is ordered by its first letter, as in the field that it was typed into. */
const ONE_LINE = { maxLines: 1, direction: 'auto' } as const;

export const line = ({ font }: Theme, words: string, size: number, color = 'white', room = 500) =>
  typeset(0, 0, words, { font, size, color, maxWidth: room, minSize: 0.6 * size, ...ONE_LINE });

export function portrait(avatar: Image, r: number, padding: number): Block {
  const square = pixels(0, 0, 2 * r, 2 * r, crop(avatar, { aspect: 1 }));
  return panel(clip(square, circle(r, r, r, 'gold')), 'gold', { padding, radius: 999 });
}

export function bar({ xp, goal }: Player, w: number, h: number): Scene {
  const track = roundRect(0, 0, w, h, h / 2, '#ffffff2b');
  const done = roundRect((Math.min(1, xp / goal) - 1) * w, 0, w, h, h / 2, 'white');
  return [track, ...clip(clip(gradient(0, 0, w, h, ['#ff5c8a', 'gold']), done), track)];
}

export function overPhoto({ photo }: Theme, content: Block, { w, h } = { w: 1200, h: 630 }): Scene {
  const backdrop = [rect(0, 0, w, h, 'black'), pixels(0, 0, w, h, crop(photo, { aspect: w / h }))];
  const glass = place(panel(content, '#24124dc4', { padding: 44, radius: 40 }), backdrop[0]);
  return [...backdrop, ...shadow(glass[0], { blur: 48, y: 20, color: '#000c' }), ...glass];
}

export function view(player: Player, theme: Theme): Scene {
  const [spread, pill] = [{ width: 680 }, { padding: { x: 18, y: 10 }, radius: 99 }];
  const heading = [line(theme, player.name, 60), line(theme, `#${player.rank}`, 60, 'gold', 160)];
  const badges = player.badges.map((name) => panel(line(theme, name, 24), '#ffffff24', pill));
  const awards = place(row(badges, { gap: 12 }), { x: 0, y: 0, w: 680, h: 50 }, { align: 'left' });
  const score = [`Level ${player.level}`, `${player.xp} / ${player.goal} XP`];
  const captions = score.map((words) => line(theme, words, 28, 'lavender', 330));
  const progress = column([row(captions, spread), bar(player, 680, 28)], { gap: 12 });
  const details = column([row(heading, spread), awards, progress], { gap: 22 });
  return overPhoto(theme, row([portrait(player.avatar, 116, 7), details], { gap: 44 }));
}
