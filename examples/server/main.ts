// A thumbnail server. Start it with `npm run server`; PORT picks the port, and 0 a free one.
import type { AddressInfo } from 'node:net';
import { app } from './app';

function quit(reason: string): never {
  console.error(`Cannot start the server: ${reason}`);
  process.exit(1);
}

const port = process.env.PORT || '3000';
if (!/^\d+$/.test(port) || Number(port) > 65_535) quit('PORT must be a number from 0 to 65535');

const server = app.listen(Number(port), '127.0.0.1', (error) => {
  if (error) quit(error.message);
  console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
