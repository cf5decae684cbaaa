import type { Host } from './host';

/** The colour depth of output that has no colour. */
export const NO_COLOR = 1;

/** The bits of colour that standard output can show: 1, 4, 8 or 24. */
export function colorDepth({ stdout, env }: Host): number {
  const depthIn = (variables: object): number =>
    process.getBuiltinModule('node:tty').WriteStream.prototype.getColorDepth(variables);
  const { FORCE_COLOR } = env;
  if (FORCE_COLOR !== undefined) return depthIn({ FORCE_COLOR });
  if (!stdout.isTTY) return NO_COLOR;
  // GNU screen, which sets STY, passes on the variables of the terminal around it, but not that
  // terminal's 24-bit colour.
  const outerTerminal = env.STY ? { COLORTERM: undefined, TERM_PROGRAM: undefined } : {};
  // An empty NO_COLOR counts as unset, as its convention says.
  return depthIn({ ...env, ...outerTerminal, NO_COLOR: env.NO_COLOR || undefined });
}
