import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { rect } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sendGif } from '../../examples/server/send-gif';

/** Serves a GIF of endless frames, of which the one numbered `bad` is no scene. */
async function serve(bad?: number) {
  const log = { read: 0, closed: false, outcome: undefined as unknown };
  function* frames() {
    try {
      for (; ; log.read++) {
        const color = log.read === bad ? 'gren' : 'red';
        yield [rect(0, 0, 400, 400, 'navy'), rect(log.read % 300, 0, 100, 400, color)];
      }
    } finally {
      log.closed = true;
    }
  }
  const server = createServer(async (_, response) => {
    log.outcome = await sendGif(response, gif().stream(frames())).then(() => 'done', String);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { log, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}

test('the server stops drawing when the client leaves, and takes it calmly', async () => {
  const { log, url } = await serve();
  const reader = (await fetch(url)).body!.getReader();
  await reader.read();
  await reader.cancel();
  await vi.waitFor(() => expect(log).toMatchObject({ closed: true, outcome: 'done' }), 20_000);
  expect(log.read).toBeLessThan(1000);
});

test('a bad frame midway breaks the download, so that half a GIF is not taken for a whole one', async () => {
  const { log, url } = await serve(20);
  await expect(fetch(url).then((response) => response.arrayBuffer())).rejects.toThrow();
  await vi.waitFor(() => expect(log.outcome).toContain('frames[20][1].color'));
});
