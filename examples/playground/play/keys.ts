// The game and the page share the keys. The page hears each one too, so that it can end a freeze.
import { useEffectEvent, useLayoutEffect } from 'react';
import type { Bindings } from 'sceneprint';
import { bindInput } from 'sceneprint/runtime';

export const PAUSE_KEY = ' ';
export const RESTART_KEY = 'r';

export type Meaning = 'play' | 'pause';

/** The game's own bindings, without the pause key. */
export const gameKeys = <Action>({ press = {}, ...rest }: Bindings<Action>): Bindings<Action> => ({
  ...rest,
  press: Object.fromEntries(Object.entries(press).filter(([key]) => key !== PAUSE_KEY)),
});

/** What the page hears: a key of the game going down, but never one coming up or repeating. */
function pageKeys({ press, repeat, hold = [] }: Bindings<unknown>): Bindings<Meaning> {
  const names = [press, repeat, ...hold.map(({ keys }) => keys)].flatMap((it) =>
    Object.keys(it ?? {}),
  );
  return {
    press: { ...Object.fromEntries(names.map((name) => [name, 'play'])), [PAUSE_KEY]: 'pause' },
  };
}

interface PageKeysProps {
  readonly bindings: Bindings<unknown>;
  readonly onKey: (meaning: Meaning) => void;
}

/**
 * Listens for the page. Put before the game's canvas, it hears each key first, so a key can end a
 * pause and then steer.
 */
export function PageKeys({ bindings, onKey }: PageKeysProps): null {
  const hear = useEffectEvent(onKey);
  useLayoutEffect(() => bindInput(document.body, pageKeys(bindings), (it) => hear(it)), [bindings]);
  return null;
}
