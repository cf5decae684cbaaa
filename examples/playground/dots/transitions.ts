import type { Color, Side, Transition, World } from './machine';

const count = ({ dots }: World, color: Color): number => dots.filter((dot) => dot === color).length;

const canShake = ({ dots }: World): boolean => dots.length >= 5;

const press = (color: Color): Transition => ({
  gesture: `press ${color}`,
  button: `Press ${color}`,
  allowed: (world) => world.tappable && count(world, color) > 0,
  prompt: (world) => `Press ${count(world, color) > 1 ? 'any' : 'a'} ${color} dot`,
  apply: (world) => ({ ...world, dots: [...world.dots, color] }),
});

const shake: Transition = {
  gesture: 'shake',
  button: 'Shake',
  allowed: canShake,
  prompt: ({ shakes }) => (shakes === 0 ? 'Shake your screen' : 'Shake your screen again'),
  apply: (world) => ({ ...world, shakes: world.shakes + 1, tilt: null, tappable: true }),
};

const turn = (side: Side): Transition => ({
  gesture: `turn ${side}`,
  button: `Turn ${side}`,
  // Only a shake makes the game tappable again. An earlier turn would leave just turns, for ever.
  allowed: (world) => world.lastTurn !== side && canShake(world),
  prompt: () => `Turn your screen to the ${side}`,
  apply: (world) => ({ ...world, tilt: side, lastTurn: side, tappable: false }),
});

export const TRANSITIONS: readonly Transition[] = [
  press('yellow'),
  press('red'),
  press('blue'),
  turn('left'),
  shake,
  turn('right'),
];
