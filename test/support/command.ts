import { EventEmitter } from 'node:events';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough, Writable } from 'node:stream';
import { onTestFinished } from 'vitest';
import { command } from '../../src/cli/command';

function output(traits: object) {
  const chunks: Buffer[] = [];
  const stream = new Writable({
    write(chunk, _, done) {
      chunks.push(chunk);
      done();
    },
  });
  const bytes = () => Buffer.concat(chunks);
  return Object.assign(stream, traits, { bytes, text: () => bytes().toString() });
}

/** Stands in for `process`, with pipes or with a terminal of the given size. */
export function fakeHost({ window, env = {} }: { window?: [number, number]; env?: object } = {}) {
  const traits = window ? { isTTY: true, columns: window[0], rows: window[1] } : {};
  const stdin: any = Object.assign(new PassThrough(), traits, { raw: false });
  stdin.setRawMode = (raw: boolean) => (stdin.raw = raw);
  const streams = { stdin, stdout: output(traits), stderr: output(traits) };
  return Object.assign(new EventEmitter(), streams, {
    env: { COLORTERM: 'truecolor', ...env },
  }) as any;
}

/** Runs the command in this process. */
export async function sceneprint(args: string[], host = fakeHost()) {
  const status = await command(args, host);
  return { status, out: host.stdout.text(), bytes: host.stdout.bytes(), err: host.stderr.text() };
}

/** A folder that lasts for one test. The result gives a path in it, and writes `content` there. */
export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'sceneprint-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return (name = '', content?: unknown) => {
    const path = join(folder, name);
    const raw = typeof content === 'string' || content instanceof Uint8Array;
    if (content !== undefined) writeFileSync(path, raw ? content : JSON.stringify(content));
    return path;
  };
}
