import { useMemo } from 'react';
import type { Bindings } from 'sceneprint';
import { keyboard } from 'sceneprint/runtime';

/** Keys, named as in `Bindings`, and what they do. */
export type Legend = readonly (readonly [meaning: string, ...keys: string[]])[];

const CAPS: Readonly<Record<string, string>> = {
  ArrowLeft: '←',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowRight: '→',
  ' ': 'Space',
};

interface KeypadProps<Action> {
  readonly legend: Legend;
  readonly keys: Bindings<Action> | undefined;
  readonly dispatch: (action: Action) => void;
}

/** The list of a game's keys. Each can be pressed and held, so it serves a touch screen too. */
export function Keypad<Action>({ legend, keys, dispatch }: KeypadProps<Action>) {
  const pad = useMemo(() => keyboard(keys ?? {}, dispatch), [keys, dispatch]);
  return (
    <ul className="keypad">
      {legend.map(([meaning, ...names]) => (
        <li key={meaning}>
          {names.map((key) => (
            <button
              key={key}
              tabIndex={-1}
              onPointerDown={() => pad.down(key)}
              onPointerUp={() => pad.up(key)}
              onPointerLeave={() => pad.up(key)}
            >
              {CAPS[key] ?? key[0].toUpperCase() + key.slice(1)}
            </button>
          ))}
          <span>{meaning}</span>
        </li>
      ))}
    </ul>
  );
}
