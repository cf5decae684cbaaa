// The scenes of the benchmarks. Each round gets ones that no earlier round drew.
import { circle, pixels, polygon, rect, view, viewportOf, type Scene } from 'sceneprint';
import { playSnake } from '../../examples/bot';

/** Numbers from 0 to 1, the same for the same seed. */
export function randomFrom(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

const many = <T>(count: number, make: (i: number) => T) =>
  Array.from({ length: count }, (_, i) => make(i));

/** Moments from played games, one in eight of them the end, each with a score of its own. */
export const snakeBoards = (round: number, count = 80): Scene[] =>
  many(count, (i) => {
    const number = round * count + i;
    const states = [...playSnake(number)];
    return view({ ...states[Math.ceil((((i % 8) + 1) / 8) * (states.length - 1))], score: number });
  });

/** Moments spread over one played game. */
export const moments =
  <State>(play: (seed: number) => Iterable<State>, draw: (state: State) => Scene) =>
  (round: number): Scene[] => {
    const states = [...play(round)];
    return many(60, (i) => draw(states[Math.floor(((i + 1) / 60) * (states.length - 1))]));
  };

/** The first 300 frames of the nth game that lasts so long. */
export function snakeGame(nth: number): Scene[] {
  for (let seed = 0, found = 0; ; seed++) {
    const states = [...playSnake(seed)];
    if (states.length >= 300 && found++ === nth) return states.slice(0, 300).map(view);
  }
}

const COLORS = ['#e53935', '#fdd835', '#1e88e5', '#43a047'];

/** 200 circles and hexagons on random cells of a 20×20 board. */
export function tokens(seed: number): Scene {
  const random = randomFrom(seed);
  const pieces = many(200, (i) => {
    const cell = 2 * i + Math.floor(random() * 2);
    const [x, y] = [(cell % 20) * 20 + 10, Math.floor(cell / 20) * 20 + 10];
    const color = COLORS[Math.floor(random() * 4)];
    const corner = (k: number) => ({
      x: x + 9 * Math.cos((k * Math.PI) / 3),
      y: y + 9 * Math.sin((k * Math.PI) / 3),
    });
    return random() < 0.5 ? circle(x, y, 8, color) : polygon(many(6, corner), color);
  });
  return [rect(0, 0, 400, 400, '#111111'), ...pieces];
}

/** A handheld's screen: 160×144 pixels in four shades, from 32 random 8×8 tiles. */
export function framebuffer(seed: number): Scene {
  const random = randomFrom(seed);
  const shades = [0xff0f380f, 0xff306230, 0xff0fac8b, 0xff0fbc9b];
  const tiles = many(32, () => many(64, () => shades[Math.floor(random() * 4)]));
  const map = many(20 * 18, () => tiles[Math.floor(random() * 32)]);
  const screen = new Uint32Array(160 * 144).map((_, at) => {
    const [x, y] = [at % 160, Math.floor(at / 160)];
    return map[(y >> 3) * 20 + (x >> 3)][(y & 7) * 8 + (x & 7)];
  });
  const data = new Uint8ClampedArray(screen.buffer);
  return [
    rect(0, 0, 160, 144, '#0f380f'),
    pixels(0, 0, 160, 144, { width: 160, height: 144, data }),
  ];
}

/** 500 translucent polygons, no two alike, up to `spread` units across. */
export function confetti(seed: number, spread: number): Scene {
  const random = randomFrom(seed);
  const shapes = many(500, () => {
    const [x, y] = many(2, () => random() * (400 - spread));
    const corner = () => ({ x: x + random() * spread, y: y + random() * spread });
    const color = `#${Math.floor(random() * 2 ** 24)
      .toString(16)
      .padStart(6, '0')}80`;
    return polygon(many(3 + Math.floor(random() * 4), corner), color);
  });
  return [rect(0, 0, 400, 400, '#ffffff'), ...shapes];
}

export const each = (count: number, make: (seed: number) => Scene) => (round: number) =>
  many(count, (i) => make(round * count + i));

/** 100 small circles of three sizes, anywhere: a moment of a game in which they move freely. */
export function bubbles(seed: number): Scene {
  const random = randomFrom(seed);
  const bubble = (i: number) =>
    circle(10 + random() * 380, 10 + random() * 380, 4 + 2 * (i % 3), COLORS[i % 4]);
  return [rect(0, 0, 400, 400, '#111111'), ...many(100, bubble)];
}

/** A scene whose Rects lie on whole pixels when it is drawn `width` pixels wide. */
export function snapped(scene: Scene, width: number): Scene {
  const k = width / viewportOf(scene).width;
  const snap = (place: number) => Math.round(place * k) / k;
  return scene.map((it) => {
    if (it.tag !== 'Rect') return it;
    const [x, y] = [snap(it.x), snap(it.y)];
    return rect(x, y, snap(it.x + it.w) - x, snap(it.y + it.h) - y, it.color);
  });
}
