// Playwright cannot drive a stock Firefox. So Firefox opens a page on loopback, and the page posts
// its findings back.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

const OFF = [
  'app.normandy.enabled',
  'app.update.auto',
  'browser.aboutwelcome.enabled',
  'browser.newtabpage.enabled',
  'browser.preonboarding.enabled',
  'browser.region.update.enabled',
  'browser.safebrowsing.blockedURIs.enabled',
  'browser.safebrowsing.downloads.enabled',
  'browser.safebrowsing.malware.enabled',
  'browser.safebrowsing.phishing.enabled',
  'browser.safebrowsing.update.enabled',
  'browser.search.update',
  'browser.topsites.contile.enabled',
  'datareporting.healthreport.uploadEnabled',
  'datareporting.policy.dataSubmissionEnabled',
  'datareporting.usage.uploadEnabled',
  'dom.push.connection.enabled',
  'extensions.getAddons.cache.enabled',
  'extensions.systemAddon.update.enabled',
  'extensions.update.enabled',
  'media.gmp-manager.updateEnabled',
  'network.captive-portal-service.enabled',
  'network.connectivity-service.enabled',
  'network.proxy.allow_bypass',
  'network.proxy.failover_direct',
];

/** Turns background networking off. Whatever is left goes to our own server, which drops it. */
const preferences = (port: number) => ({
  ...Object.fromEntries(OFF.map((name) => [name, false])),
  'browser.region.network.url': '',
  'browser.startup.homepage_override.mstone': 'ignore',
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': port,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': port,
});

/**
 * Serves texts by path, opens `/` in a headless Firefox with a fresh profile, and returns the JSON
 * that the page posts to `/report`. It runs FIREFOX_PATH, or else `firefox-esr`.
 */
export async function reportFromFirefox(files: Record<string, string>) {
  const server = createServer(async (request, response) => {
    const [path] = request.url!.split('?');
    if (path === '/report') server.emit('report', await text(request));
    response.writeHead(path in files ? 200 : 404, {
      'Content-Type': path.endsWith('.js') ? 'text/javascript' : 'text/html; charset=utf-8',
    });
    response.end(files[path]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;

  const profile = mkdtempSync(join(tmpdir(), 'firefox-'));
  const lines = Object.entries(preferences(port)).map(
    (it) => `user_pref(${it.map((part) => JSON.stringify(part))});`,
  );
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));
  const firefox = spawn(
    process.env.FIREFOX_PATH ?? 'firefox-esr',
    ['--headless', '--no-remote', '--profile', profile, `http://127.0.0.1:${port}/`],
    {
      stdio: 'ignore',
      timeout: 240_000,
      // Without the second of these, Firefox ignores `services.settings.server`.
      env: { ...process.env, HOME: profile, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
    },
  );
  const exit = once(firefox, 'exit');
  try {
    const ended = exit.then(() => Promise.reject(new Error('Firefox ended before it reported.')));
    const [report] = await Promise.race([once(server, 'report'), ended]);
    return JSON.parse(report);
  } finally {
    firefox.kill();
    await Promise.allSettled([exit]);
    server.close();
    server.closeAllConnections();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
