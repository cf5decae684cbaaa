// Runs the flight off the page's thread. The page posts a number to make each update that slow.
import { serveGame } from 'sceneprint/runtime';
import { flight } from './flight';

let stall = 0;
addEventListener('message', ({ data }: MessageEvent<unknown>) => {
  if (typeof data === 'number') stall = data;
});

serveGame({
  ...flight,
  update: (state, action) => {
    const until = performance.now() + (action.tag === 'Tick' ? stall : 0);
    while (performance.now() < until);
    return flight.update(state, action);
  },
} satisfies typeof flight);
