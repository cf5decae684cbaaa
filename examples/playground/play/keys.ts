// The game and the page share the keys. The page hears each one too, so that it can end a freeze.
import type { Bindings } from 'sceneprint';

const PAUSE_KEY = ' ';

/** The game's own bindings, without the pause key. */
export const gameKeys = <Action>({ press = {}, ...rest }: Bindings<Action>): Bindings<Action> => ({
  ...rest,
  press: Object.fromEntries(Object.entries(press).filter(([key]) => key !== PAUSE_KEY)),
});

/** What the page hears: a key of the game going down, but never one coming up or repeating. */
export function pageKeys({
  press,
  repeat,
  hold = [],
}: Bindings<unknown>): Bindings<'play' | 'pause'> {
  const names = [press, repeat, ...hold.map(({ keys }) => keys)].flatMap((it) =>
    Object.keys(it ?? {}),
  );
  return {
    press: { ...Object.fromEntries(names.map((name) => [name, 'play'])), [PAUSE_KEY]: 'pause' },
  };
}
