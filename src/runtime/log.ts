import type { Tick } from '../games/game';

export const TICK: Tick = { tag: 'Tick' };

export interface ActionLog<Action> {
  readonly add: (action: Action | Tick) => void;
  readonly actions: () => (Action | Tick)[];
}

/** Records every action of a run. Ticks are only counted, so a long game with little input takes little memory. */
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
