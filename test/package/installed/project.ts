import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const CHECKOUT = fileURLToPath(new URL('../../..', import.meta.url));
export const manifest = JSON.parse(fs.readFileSync(join(CHECKOUT, 'package.json'), 'utf8'));
export const ENTRIES = Object.keys(manifest.exports)
  .filter((key) => manifest.exports[key].import)
  .map((key) => `sceneprint${key.slice(1)}`);

const root = join(fs.realpathSync(tmpdir()), `sceneprint-package-${crypto.randomUUID()}`);
export const at = (...parts: string[]) => join(root, ...parts);

/** A git repository of the checkout's files as they are now. */
export const SOURCE = at('source');
export const TARBALL = at(`sceneprint-${manifest.version}.tgz`);
/** A project that has installed the tarball and nothing else. */
export const APP = at('app');
/** The same, with the packages that the docs and the examples import. */
export const WORKSHOP = at('workshop');
const EXTRAS = [
  '@types',
  '@napi-rs',
  'react',
  'react-dom',
  'pdfkit',
  'express',
  'matter-js',
  'chess.js',
  '@fontsource',
  '@fontsource-variable',
  'twemoji-colr-font',
  '@resvg/resvg-wasm',
];

/** The frameworks and runtimes that test/package/hosts/install.sh installs. */
export const HOSTS = join(CHECKOUT, 'test/package/hosts/node_modules');

/** `npm run` passes its settings down, and some of them point at the checkout. */
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(npm_|NODE_PATH$|NODE_ENV$)/.test(name),
);
export const env = {
  ...Object.fromEntries(inherited),
  NEXT_TELEMETRY_DISABLED: '1',
  YARN_ENABLE_TELEMETRY: '0',
  DO_NOT_TRACK: '1',
  DENO_NO_UPDATE_CHECK: '1',
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_SEND_ERROR_REPORTS: 'false',
  WRANGLER_HIDE_BANNER: 'true', // It would look for an update.
  WRANGLER_LOG_PATH: at('wrangler.log'),
};

export async function run(cwd: string, command: string, ...args: string[]) {
  const options = { cwd, env, timeout: 290_000, maxBuffer: 1 << 26 };
  const { stdout } = await promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout.trim();
}

export const node = (cwd: string, ...args: string[]) => run(cwd, process.execPath, ...args);
export const tool = (cwd: string, name: string, ...args: string[]) =>
  run(cwd, join(CHECKOUT, 'node_modules/.bin', name), ...args);

export function write(folder: string, files: Record<string, string | Uint8Array>) {
  fs.mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const read = (...parts: string[]) => fs.readFileSync(join(...parts), 'utf8');

export const copy = (from: string, to: string) =>
  fs.cpSync(from, to, { recursive: true, verbatimSymlinks: true });

export async function newProject(folder: string, dependency: string) {
  write(folder, { 'package.json': '{ "private": true, "type": "module" }' });
  await run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', dependency);
}

export async function install() {
  if (!fs.existsSync(HOSTS)) throw new Error('Run test/package/hosts/install.sh first.');
  const files = await run(CHECKOUT, 'git', 'ls-files', '-z', '-co', '--exclude-standard');
  for (const file of files.split('\0')) {
    if (file && fs.existsSync(join(CHECKOUT, file))) copy(join(CHECKOUT, file), join(SOURCE, file));
  }
  await run(SOURCE, 'git', 'init', '-q');
  await run(SOURCE, 'git', 'add', '-A');
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  await run(
    SOURCE,
    'git',
    ...author,
    'commit',
    '-q',
    '--no-verify',
    '--no-gpg-sign',
    '-m',
    'Source',
  );

  fs.symlinkSync(join(CHECKOUT, 'node_modules'), join(SOURCE, 'node_modules'));
  await run(SOURCE, 'npm', 'pack', '--pack-destination', root);
  await newProject(APP, TARBALL);
  copy(APP, WORKSHOP);
  for (const name of EXTRAS) {
    fs.symlinkSync(join(CHECKOUT, 'node_modules', name), join(WORKSHOP, 'node_modules', name));
  }
}

export const remove = () => fs.rmSync(root, { recursive: true, force: true });

/** Compiles strictly, the package's own declarations included. */
export async function compile(name: string, files: Record<string, string>, options: object) {
  const compilerOptions = {
    strict: true,
    target: 'es2022',
    module: 'nodenext',
    types: [],
    ...options,
  };
  const config = JSON.stringify({ compilerOptions, files: Object.keys(files) });
  const folder = write(`${WORKSHOP}/${name}`, { ...files, 'tsconfig.json': config });
  await tool(folder, 'tsc');
  return folder;
}
