// The example server under load: pictures a second, and the longest stall of its main thread.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { createApp } from '../../examples/server/app';
import draw from '../../examples/server/pictures';
import { createPool, type Pool } from '../../examples/server/pool';
import { median } from './race';

const [CLIENTS, ROUNDS, ROUND_MS] = [8, 3, 2000];

/** Draws on the main thread, as a server with no pool would. */
const noPool: Pool = {
  draw: async (job) => (draw(job) as { bytes: Buffer }).bytes,
  close: async () => {},
};

async function start(name: string, pool: Pool) {
  const server = createApp(pool).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { name, pool, server, origin, rates: [] as number[], stalls: [] as number[] };
}

let asked = 0;

/** Clients that each ask for one new card after another. They share the main thread. */
async function load(origin: string): Promise<{ rate: number; stall: number }> {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const [before, began] = [asked, performance.now()];
  async function client(): Promise<void> {
    while (performance.now() - began < ROUND_MS) {
      const response = await fetch(`${origin}/2048.png?name=Player+${asked++}`);
      if (!response.ok) throw new Error(await response.text());
      await response.arrayBuffer();
    }
  }
  await Promise.all(Array.from({ length: CLIENTS }, client));
  delay.disable();
  return { rate: (1000 * (asked - before)) / (performance.now() - began), stall: delay.max / 1e6 };
}

export async function server(): Promise<void> {
  const servers = [
    await start('no pool', noPool),
    await start('1 thread', createPool({ threads: 1 })),
    await start('2 threads', createPool({ threads: 2 })),
  ];
  for (const { origin } of [...servers, ...servers]) await load(origin);
  for (let round = 0; round < ROUNDS; round++) {
    for (const { origin, rates, stalls } of servers) {
      const { rate, stall } = await load(origin);
      rates.push(rate);
      stalls.push(stall);
    }
  }
  console.log(`\nShare cards as PNG, for ${CLIENTS} clients`);
  for (const { name, pool, server, rates, stalls } of servers) {
    const [rate, stall] = [median(rates), Math.max(...stalls)].map(Math.round);
    console.log(`  ${name.padEnd(12)}${rate} a second, and the longest stall is ${stall} ms`);
    server.close().closeAllConnections();
    await pool.close();
  }
}
