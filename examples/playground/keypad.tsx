import { useEffect, useState } from 'react';

/** Keys, named as in `Bindings`, and what they do. */
export type Legend = readonly (readonly [meaning: string, ...keys: string[]])[];

const CAPS: Readonly<Record<string, string>> = {
  ArrowLeft: '←',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowRight: '→',
  ' ': 'Space',
};

/** A held key repeats after the first of these times, and then at the second. In milliseconds. */
const [REPEAT_AFTER, REPEAT_EVERY] = [300, 50];

const send = (type: string, key: string, repeat = false) =>
  dispatchEvent(new KeyboardEvent(type, { key, repeat }));

/** Holds a key down, until the function returned is called. */
function hold(key: string): () => void {
  send('keydown', key);
  let timer = setTimeout(function repeat() {
    send('keydown', key, true);
    timer = setTimeout(repeat, REPEAT_EVERY);
  }, REPEAT_AFTER);
  return () => {
    clearTimeout(timer);
    send('keyup', key);
  };
}

/** A key on the screen. It sends the events of a real key, so a game cannot tell them apart. */
function Key({ name }: { readonly name: string }) {
  const [held, setHeld] = useState(false);
  useEffect(() => (held ? hold(name) : undefined), [held, name]);
  return (
    <button
      tabIndex={-1}
      onPointerDown={({ button }) => setHeld(button === 0)}
      onPointerUp={() => setHeld(false)}
      onPointerLeave={() => setHeld(false)}
      // A click with no pointer comes from a screen reader, voice control or a script.
      onClick={({ detail }) => detail === 0 && hold(name)()}
      // A long touch would open a menu, and games let go of their keys when one opens.
      onContextMenu={(event) => {
        event.preventDefault();
        event.stopPropagation();
      }}
    >
      {CAPS[name] ?? name[0].toUpperCase() + name.slice(1)}
    </button>
  );
}

/** The list of a game's keys. Each can be pressed and held, so it serves a touch screen too. */
export const Keypad = ({ legend }: { readonly legend: Legend }) => (
  <ul className="keypad">
    {legend.map(([meaning, ...names]) => (
      <li key={meaning}>
        <div>
          {names.map((name) => (
            <Key key={name} name={name} />
          ))}
        </div>
        {meaning}
      </li>
    ))}
  </ul>
);
