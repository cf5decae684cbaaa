import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { licenceNotice } from '../scripts/licenses';

const TEXT = 'THE SOFTWARE IS PROVIDED "AS IS"';
const WASM = { LICENSE: TEXT, 'a.wasm': '' };

/** The notice of a package `a` with these files, among which lie the supplements too. */
function noticeOf(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), 'sceneprint-licence-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const all = { 'package.json': '{"name":"a","version":"1.0.0"}', ...files };
  for (const [name, text] of Object.entries(all)) writeFileSync(join(folder, name), text);
  return licenceNotice(folder, folder);
}

test('a notice has the name, version and text of a package and of each library within it', () => {
  expect(noticeOf({ ...WASM, 'a@1.0.0.md': `### libb 2.1\n\n${TEXT}` })).toBe(
    `## a 1.0.0\n\n${TEXT}\n\n### libb 2.1\n\n${TEXT}\n`,
  );
});

test.each([
  [{ LICENSE: TEXT, 'package.json': '{"name":"a"}' }, /no version/],
  [{}, /its licence text/],
  [{ LICENSE: 'MIT' }, /its licence text/],
  [{ 'a@0.9.0.md': TEXT }, /its licence text/],
  [WASM, /the libraries within/],
  [{ ...WASM, 'a@1.0.0.md': `### libb\n\n${TEXT}` }, /a version in "libb"/],
  [{ ...WASM, 'a@1.0.0.md': '### libb 2.1\n\nBSD' }, /the licence text of libb/],
])('what is missing fails the build (%#)', (files, message) => {
  expect(() => noticeOf(files)).toThrow(message);
});
