// What the pictures show, and some players to show.
import { gradient, label, type Image, type Scene } from 'sceneprint';
import type { Font } from 'sceneprint/text';

export interface Player {
  readonly name: string;
  readonly rank: number;
  readonly level: number;
  /** The points won on this level, of the `goal` that ends it. */
  readonly xp: number;
  readonly goal: number;
  readonly badges: readonly string[];
  readonly avatar: Image;
}

/** What is loaded once, and serves every picture. */
export interface Theme {
  /** In order of preference. Emoji need no font. */
  readonly font: readonly Font[];
  readonly photo: Image;
}

const SAMPLES = [
  ['Żółty Lisek', 4210, '🦊', '#2ec4b6'],
  ['Осьминог', 2950, '🐙', '#4d96ff'],
  ['꼬마 판다 ✨', 3600, '🐼', '#ff8fab'],
  ['بومة الليل', 1500, '🦉', '#9d7bff'],
  ['小火龙', 100, '🐲', '#ffa552'],
] as const;

function avatarOf(emoji: string, color: string): Scene {
  const ground = gradient(0, 0, 256, 256, [color, '#2b2160'], { angle: Math.PI / 3 });
  return [ground, label(ground, emoji, 'white', 160)];
}

/** A bot gets each avatar from `loadImage`. These are drawn by `draw`, such as `rgba().render`. */
export const samplePlayers = (draw: (scene: Scene) => Image): Player[] =>
  SAMPLES.map(([name, xp, emoji, color], i) => ({
    name,
    rank: i + 1,
    level: 42 - 3 * i,
    xp,
    goal: 5000,
    badges: ['🏆 Champion', '🔥 30 days', '🎯 Sharpshooter'],
    avatar: { ...draw(avatarOf(emoji, color)), sampling: 'smooth' },
  }));
