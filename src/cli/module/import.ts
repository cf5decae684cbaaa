// Imports a user's module, and says in plain words why that failed.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { inspect, types } from 'node:util';
import { isObject, type Fields } from '../../check/expect';
import { refuse } from '../failure';

/** An error as Node prints it, with its cause, but without the command's own part of the stack. */
function userStack(error: Error): string {
  const ownFolder = `${dirname(import.meta.url)}/`;
  const isOurs = (line: string): boolean => /^\s+at .*[^{]$/.test(line) && line.includes(ownFolder);
  return inspect(error)
    .split('\n')
    .filter((line) => !isOurs(line))
    .join('\n');
}

/** Fails with what the user's own code threw: its first line in the message, and its stack below. */
export function refuseThrown(who: string, thrown: unknown): never {
  const isError = thrown instanceof Error || types.isNativeError(thrown);
  if (!isError) refuse(`${who} threw ${inspect(thrown, { breakLength: Infinity, compact: true })}`);
  return refuse(`${who} threw ${String(thrown).split('\n')[0]}`, userStack(thrown));
}

/** The SyntaxError of an import has no place in it, but `node --check` prints the line. */
function syntaxReport(path: string): string | undefined {
  const { status, stderr } = spawnSync(process.execPath, ['--check', path], { encoding: 'utf8' });
  return status ? stderr.split(/\r?\n\s+at /)[0].trim() : undefined;
}

function refuseImport(path: string, error: unknown): never {
  const { code, message } = isObject(error) ? error : ({} as Fields);
  if (code === 'ERR_MODULE_NOT_FOUND') refuse(`cannot be loaded: ${String(message)}`);
  if (code === 'ERR_UNKNOWN_FILE_EXTENSION') {
    const advice = 'name it .mjs, or for TypeScript run the command with tsx or a newer Node';
    refuse(`cannot be loaded: ${String(message)}; ${advice}`);
  }
  const report = error instanceof SyntaxError && syntaxReport(path);
  return report
    ? refuse(`has a syntax error: ${error.message}`, report)
    : refuseThrown('loading it', error);
}

/** The exports of the module at `path`. */
export async function importModule(path: string): Promise<Fields> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) refuse('the module does not exist');
  if (stats.isDirectory()) refuse('is a folder; name the file of the module');
  if (/\.py$/i.test(path)) {
    refuse(
      'the view must be JavaScript; have Python log its states, and draw them with a .mjs file',
    );
  }
  const absolute = resolve(path);
  try {
    const exports = (await import(pathToFileURL(absolute).href)) as Fields;
    // Where tsx or tsc has compiled a module to CommonJS, all its exports are under `default`.
    return isObject(exports.default) && exports.default.__esModule ? exports.default : exports;
  } catch (error) {
    return refuseImport(absolute, error);
  }
}
