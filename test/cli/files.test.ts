import * as fs from 'node:fs';
import { Readable, Writable } from 'node:stream';
import { ascii, newGame, view } from 'sceneprint';
import { describe, expect, it, vi } from 'vitest';
import { command } from '../../src/cli/command';
import { fakeHost, sceneprint, scratch } from '../support/command';

vi.mock('node:fs', async (original) => {
  const real = await original<typeof fs>();
  return { ...real, writeFileSync: vi.fn(real.writeFileSync) };
});

const read = (path: string) => fs.readFileSync(path, 'utf8');
const picture = (seed: number) => `${ascii().render(view(newGame(seed)))}\n`;
const render = (...args: string[]) => sceneprint(['render', ...args]);
const failure = (message: string) => ({ status: 1, err: `sceneprint: ${message}\n` });

describe('reading', () => {
  it('names a missing file and a folder', async () => {
    const path = scratch();
    expect(await render(path('a'))).toMatchObject(
      failure(`${path('a')}: no such file or directory`),
    );
    expect((await render(path())).err).toContain('is a folder');
  });

  it('names a missing font', async () => {
    expect(await render('a', '--format', 'png', '--font', 'no.ttf')).toMatchObject(
      failure('--font: "no.ttf" does not exist'),
    );
  });

  it('spells out control characters in a name', async () => {
    expect((await render('a\x1b[2J\n\u202eb')).err).toContain('a\\u001b[2J\\u000a\\u202eb: no');
  });

  it('refuses a file over 128 MB', async () => {
    const file = scratch()('big', '');
    fs.truncateSync(file, 128 * 2 ** 20 + 1);
    expect(await render(file)).toMatchObject(failure(`${file}: is over the limit of 128 MB`));
  });

  it('gives up on endless standard input', async () => {
    const chunk = Buffer.alloc(2 ** 20, ' ');
    const host = fakeHost();
    host.stdin = new Readable({ read: () => host.stdin.push(chunk) });
    expect(await sceneprint(['render', '-'], host)).toMatchObject(
      failure('standard input: is over the limit of 128 MB'),
    );
  });
});

describe('writing', () => {
  it('never overwrites an input, under any name', async () => {
    const path = scratch();
    const input = path('a.txt', newGame(1));
    fs.symlinkSync(input, path('soft.txt'));
    fs.linkSync(input, path('hard.txt'));
    const ways = ['a.txt', 'soft.txt', 'hard.txt'].map((name) => ['-o', path(name)]);
    for (const flags of [...ways, ['--out-dir', path(), '--format', 'txt']]) {
      const { status, err } = await render(input, ...flags);
      expect([status, err]).toEqual([1, expect.stringContaining('is an input')]);
    }
    expect(JSON.parse(read(input))).toEqual(newGame(1));
  });

  it('says that the folder of -o is missing', async () => {
    const path = scratch();
    expect(await render(path('a', newGame(1)), '-o', path('no/a.png'))).toMatchObject(
      failure(`${path('no/a.png')}: the folder ${path('no')} does not exist`),
    );
  });

  it('replaces a file through its link, and keeps its permissions', async () => {
    const path = scratch();
    fs.chmodSync(path('old.txt', 'old'), 0o660);
    fs.symlinkSync('old.txt', path('link.txt'));
    await render(path('a', newGame(1)), '-o', path('link.txt'));
    expect(read(path('old.txt'))).toBe(picture(1));
    expect(fs.statSync(path('old.txt')).mode & 0o777).toBe(0o660);
  });

  it('writes the target of a dangling link, through other links', async () => {
    const path = scratch();
    fs.mkdirSync(path('deep/er'), { recursive: true });
    fs.symlinkSync('deep/er', path('folder'));
    fs.symlinkSync('../new.txt', path('deep/er/second.txt'));
    fs.symlinkSync('folder/second.txt', path('first.txt'));
    await render(path('a', newGame(1)), '-o', path('first.txt'));
    expect(read(path('deep/new.txt'))).toBe(picture(1));
    expect(fs.readlinkSync(path('first.txt'))).toBe('folder/second.txt');
  });

  it('refuses a link into a missing folder, and a loop of links', async () => {
    const path = scratch();
    fs.symlinkSync('no/a.txt', path('lost.txt'));
    fs.symlinkSync('loop.txt', path('loop.txt'));
    const input = path('a', newGame(1));
    expect((await render(input, '-o', path('lost.txt'))).err).toContain('/no does not exist');
    expect((await render(input, '-o', path('loop.txt'))).err).toContain('too many symbolic links');
  });

  it('keeps the owner of a file that it replaces', async () => {
    const path = scratch();
    const old = path('old.txt', 'old');
    // Only root can make another user's file. Anyone else can at least change its group.
    if (process.getuid!() === 0) fs.chownSync(old, 1234, 5678);
    else fs.chownSync(old, -1, process.getgroups!().at(-1)!);
    const { uid, gid } = fs.statSync(old);
    await render(path('a', newGame(1)), '-o', old);
    expect([read(old), fs.statSync(old)]).toMatchObject([picture(1), { uid, gid }]);
  });

  it('leaves the old file, and nothing else, when the disk fills up', async () => {
    const path = scratch();
    const [input, out] = [path('a', newGame(1)), path('a.txt', 'old')];
    vi.mocked(fs.writeFileSync).mockImplementationOnce((file) => {
      fs.appendFileSync(file, 'half');
      throw Object.assign(new Error('ENOSPC'), { errno: -28 });
    });
    expect(await render(input, '-o', out)).toMatchObject(
      failure(`${out}: no space left on device`),
    );
    expect([read(out), fs.readdirSync(path())]).toEqual(['old', ['a', 'a.txt']]);
  });

  it('finishes the file in hand when a signal comes, and stops', async () => {
    const [path, host] = [scratch(), fakeHost()];
    const files = [path('a', newGame(1)), path('b', newGame(2))];
    vi.mocked(fs.writeFileSync).mockImplementationOnce((file, data: any) => {
      setImmediate(() => host.emit('SIGINT'));
      fs.appendFileSync(file, data);
    });
    const { status } = await sceneprint(['render', ...files, '--out-dir', path('out')], host);
    expect([status, fs.readdirSync(path('out')), host.eventNames()]).toEqual([130, ['a.png'], []]);
  });

  it.each([
    ['EPIPE', -32, 0, ''],
    ['ENOSPC', -28, 1, 'sceneprint: standard output: no space left on device\n'],
  ])('takes %s on standard output calmly', async (code, errno, status, message) => {
    const host = fakeHost();
    host.stdout = new Writable({
      write: (_, __, done) => done(Object.assign(new Error(code), { code, errno })),
    });
    expect(await command(['render', scratch()('a', newGame(1))], host)).toBe(status);
    expect(host.stderr.text()).toBe(message);
  });
});

describe('--out-dir', () => {
  it('makes the folder, and goes on past a bad file', async () => {
    const path = scratch();
    const files = [path('a.json', newGame(1)), path('b.json', '{'), path('c.v2.json', newGame(3))];
    const { status, err } = await render(...files, '--out-dir', path('x/y'));
    expect([status, fs.readdirSync(path('x/y'))]).toEqual([1, ['a.png', 'c.v2.png']]);
    expect(err).toMatch(/^sceneprint: .*b\.json: line 1, column 2: .*\n$/);
  });

  it('gives every file an output of its own', async () => {
    const path = scratch();
    fs.mkdirSync(path('sub'));
    const names = ['a.json', 'sub/A.json', 'a.log', 'a-2.json', 'é.json', 'e\u0301.log'];
    const files = names.map((name, seed) => path(name, newGame(seed)));
    const flags = ['--out-dir', path('out'), '--format', 'txt'];
    const { status, err } = await render(...files, files[0], ...flags);
    const outputs = ['a', 'A-3', 'a-4', 'a-2', 'é', 'e\u0301-2'];
    expect(outputs.map((name) => read(path(`out/${name}.txt`)))).toEqual(
      names.map((_, seed) => picture(seed)),
    );
    expect([status, fs.readdirSync(path('out')).length]).toEqual([0, 6]);
    expect(err).toContain(`${files[1]}: written as ${path('out/A-3.txt')}, because ${files[0]}`);
  });

  it('shows progress on a terminal', async () => {
    const path = scratch();
    const args = ['render', path('a', newGame(1)), path('b', newGame(2)), '--out-dir', path('o')];
    const { err } = await sceneprint(args, fakeHost({ window: [80, 24] }));
    expect(err).toContain('Rendering 1 of 2');
    expect(err).toContain('\r\x1b[Ksceneprint: rendered 2 of 2\n');
  });
});
