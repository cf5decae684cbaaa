// A flight over endless hills. The whole picture is one Pixels shape.
import { pixels, type Bindings, type Game, type Tick } from 'sceneprint';
import { HEIGHT, paint, WIDTH, type Camera } from './paint';

type Lever = -1 | 0 | 1;

interface Flight extends Camera {
  readonly steer: Lever;
  readonly climb: Lever;
}

type Control = { readonly tag: 'Steer' | 'Climb'; readonly lever: Lever };

const held = (tag: Control['tag'], less: string, more: string) =>
  ({
    keys: { [less]: { tag, lever: -1 }, [more]: { tag, lever: 1 } },
    release: { tag, lever: 0 },
  }) as const;

const KEYS: Bindings<Control> = {
  hold: [held('Steer', 'ArrowLeft', 'ArrowRight'), held('Climb', 'ArrowDown', 'ArrowUp')],
};

function update(state: Flight, action: Control | Tick): Flight {
  if (action.tag === 'Steer') return { ...state, steer: action.lever };
  if (action.tag === 'Climb') return { ...state, climb: action.lever };
  const bank = state.bank + (state.steer - state.bank) * 0.12;
  const heading = state.heading + bank * 0.035;
  return {
    ...state,
    bank,
    heading,
    x: state.x + Math.sin(heading) * 1.2,
    z: state.z + Math.cos(heading) * 1.2,
    altitude: Math.max(44, Math.min(120, state.altitude + state.climb)),
  };
}

export const flight: Game<Flight, Control> = {
  name: 'flight',
  newGame: (seed) => ({
    x: seed % 5000,
    z: 0,
    altitude: 56,
    heading: 0,
    bank: 0,
    steer: 0,
    climb: 0,
  }),
  update,
  view: (state) => [pixels(0, 0, WIDTH, HEIGHT, paint(state))],
  delay: () => 1000 / 30,
  keys: KEYS,
};
