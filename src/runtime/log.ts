import type { Tick } from '../games/game';

export const TICK: Tick = { tag: 'Tick' };

export interface ActionLog<Action> {
  readonly add: (action: Action | Tick) => void;
  readonly actions: () => (Action | Tick)[];
}

/** Every action of a run. The loop's Ticks are only counted, so it grows with input, not with time. */
export function actionLog<Action>(): ActionLog<Action> {
  const inputs = new Map<number, Action | Tick>();
  let length = 0;
  return {
    add: (action) => {
      if (action !== TICK) inputs.set(length, action);
      length++;
    },
    actions: () =>
      Array.from({ length }, (_, i) => (inputs.has(i) ? (inputs.get(i) as Action) : TICK)),
  };
}
