/**
 * The bytes of address space that `ulimit -v` still allows this process. Running out is no error
 * that can be caught: both Node and resvg abort. It is Infinity with no limit, or outside Linux.
 */
export function addressSpaceLeft(): number {
  const { readFileSync } = process.getBuiltinModule('node:fs');
  const figure = (file: string, line: RegExp): number =>
    Number(line.exec(readFileSync(`/proc/self/${file}`, 'latin1'))?.[1]);
  try {
    const limit = figure('limits', /^Max address space +(\d+)/m);
    return limit ? limit - 1024 * figure('status', /^VmSize:\s+(\d+)/m) : Infinity;
  } catch {
    return Infinity;
  }
}
