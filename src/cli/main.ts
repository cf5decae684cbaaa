#!/usr/bin/env node
import { Console } from 'node:console';
import { command } from './command';
import { SIGNAL_STATUSES } from './signals';

// Standard output may carry a picture, so what a user's module logs goes to standard error.
globalThis.console = new Console(process.stderr);

const status = await command(process.argv.slice(2), process);
process.exitCode = status;

const [signal] = Object.entries(SIGNAL_STATUSES).find(([, it]) => it === status) ?? [];
if (signal && process.platform !== 'win32') {
  // The command has cleaned up, and now raises the signal again. A shell stops a loop only for
  // that, and a plain exit makes Node abort if its terminal has gone.
  process.kill(process.pid, signal);
} else {
  // A user's module may have left a timer or a connection open, which would keep Node running.
  process.stderr.write('', () => process.exit());
}
