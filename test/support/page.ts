import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { FONT_FILE } from './peers';

/** A module and all that it imports as one script for a browser. React is in development mode. */
export async function bundle(entry: URL) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(entry)],
    bundle: true,
    format: 'esm',
    write: false,
    tsconfig: fileURLToPath(new URL('../../tsconfig.json', import.meta.url)),
    define: { 'process.env.NODE_ENV': '"development"' },
  });
  return outputFiles[0].text;
}

/** Serves texts by path on a free loopback port. Isolation gives the page a fine clock. */
export async function serveFiles(files: Record<string, string>) {
  const server = createServer(({ url = '/' }, response) => {
    const [path] = url.split('?');
    response.writeHead(path in files ? 200 : 404, {
      'Content-Type': path.endsWith('.js') ? 'text/javascript' : 'text/html',
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
    });
    response.end(files[path]);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Gives a page the font in which a Text is drawn. */
export async function addShippedFont(page: Page) {
  await page.evaluate(
    async (font) => {
      const face = new FontFace('DejaVu Sans Mono', `url(data:font/ttf;base64,${font})`);
      document.fonts.add(await face.load());
    },
    readFileSync(FONT_FILE, 'base64'),
  );
}
