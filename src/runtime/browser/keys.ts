import type { Keyboard } from '../keyboard';
import { listen, undoAll, windowOf, type Undo } from './dom';

const BUTTON = 'button, summary, [type=button], [type=submit], [type=reset], [type=checkbox]';

const SLIDER_KEYS = /^(Arrow|Page|Home$|End$)/;

/** Whether the focused element has a use of its own for a key. */
function belongsTo(focused: Partial<HTMLElement>, key: string): boolean {
  if (focused.matches?.(BUTTON)) return key === ' ' || key === 'Enter';
  if (focused.matches?.('a[href]')) return key === 'Enter';
  if (focused.matches?.('[type=range]')) return SLIDER_KEYS.test(key);
  if (focused.matches?.('[type=radio]')) return /^(Arrow| $|Enter$)/.test(key);
  return Boolean(focused.isContentEditable || focused.matches?.('input, textarea, select'));
}

/** The events whose default a game prevented. Unlike those that the page prevented, other games may use them too. */
const preventedByGame = new WeakSet<Event>();

const isForGames = (event: KeyboardEvent): boolean =>
  !(event.ctrlKey || event.metaKey || event.altKey || event.isComposing) &&
  (!event.defaultPrevented || preventedByGame.has(event)) &&
  !belongsTo(event.composedPath()[0] as Partial<HTMLElement>, event.key);

/** The names to try for a key. On a Cyrillic or Greek layout, say, the key where QWERTY has W also counts as `w`. */
const namesOf = ({ key, code }: KeyboardEvent): string[] =>
  /^Key.$/.test(code) && /^\P{sc=Latin}$/u.test(key) && /[\p{L}\p{M}]/u.test(key)
    ? [key, code[3]]
    : [key];

/** Reports the window's key events to `keys`. If `element` has a tabindex, they count only while it has the focus. */
export function listenToKeys(element: HTMLElement, keys: Keyboard): Undo {
  const view = windowOf(element);
  /** The name under which each physicalKey key went down. Shift may change it before it comes up. */
  const names = new Map<string, string>();
  const physicalKey = ({ code, key }: KeyboardEvent): string => code || key;

  function down(event: KeyboardEvent): void {
    if (element.hasAttribute('tabindex') && !element.matches(':focus-within')) return;
    if (!isForGames(event)) return;
    const heldAs = event.repeat ? names.get(physicalKey(event)) : undefined;
    const candidates = heldAs ? [heldAs] : namesOf(event);
    // Reports each name in turn, until one is bound.
    const name = candidates.find((candidate) => keys.down(candidate, event.repeat));
    if (name === undefined) return;
    names.set(physicalKey(event), name);
    preventedByGame.add(event);
    event.preventDefault();
  }

  function up(event: KeyboardEvent): void {
    // macOS reports no release of other keys while Command is down.
    if (event.key === 'Meta') return clear();
    const name = names.get(physicalKey(event));
    names.delete(physicalKey(event));
    if (name !== undefined) keys.up(name);
  }

  function clear(): void {
    names.clear();
    keys.clear();
  }

  return undoAll(
    listen(view, 'keydown', down),
    listen(view, 'keyup', up, true),
    listen(view, 'blur', clear),
    listen(view, 'contextmenu', clear),
    listen(element, 'blur', clear),
    clear,
  );
}
