import type { Tick } from '../games/game';

export const TICK: Tick = { tag: 'Tick' };

export interface ActionLog<Action> {
  readonly add: (action: Action | Tick) => void;
  readonly actions: () => (Action | Tick)[];
}

/** Every action of a run. The loop's Ticks are only counted, so it grows with input, not with time. */
export function actionLog<Action>(): ActionLog<Action> {
  const inputs: { readonly index: number; readonly action: Action | Tick }[] = [];
  let length = 0;
  return {
    add: (action) => {
      if (action !== TICK) inputs.push({ index: length, action });
      length++;
    },
    actions: () => {
      const all = Array<Action | Tick>(length).fill(TICK);
      for (const { index, action } of inputs) all[index] = action;
      return all;
    },
  };
}
