#!/usr/bin/env node
import { command } from './command';

process.exitCode = await command(process.argv.slice(2), process);
