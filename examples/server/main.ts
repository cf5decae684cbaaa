// A thumbnail server. Start it with `npm run server`; PORT picks the port, and 0 a free one.
// THREADS is the number of threads that draw: by default, one for each core.
import type { AddressInfo } from 'node:net';
import { availableParallelism } from 'node:os';
import { createApp } from './app';
import { createPool } from './pool';

function quit(reason: string): never {
  console.error(`Cannot start the server: ${reason}`);
  process.exit(1);
}

const port = process.env.PORT || '3000';
if (!/^\d+$/.test(port) || Number(port) > 65_535) quit('PORT must be a number from 0 to 65535');

const threads = Number(process.env.THREADS || availableParallelism());
if (!Number.isInteger(threads) || threads < 1) quit('THREADS must be a whole number from 1 up');

const app = createApp(createPool({ threads }));
const server = app.listen(Number(port), '127.0.0.1', (error) => {
  if (error) quit(error.message);
  console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
