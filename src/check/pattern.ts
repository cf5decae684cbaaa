const compiled = new Map<string, RegExp>();

/**
 * A Unicode regular expression, made on first use. V8 builds the character sets of a literal as it
 * loads the file, which for all of ours took 3 ms of every start. One source has one set of flags.
 */
export function pattern(source: string, flags = ''): RegExp {
  const known = compiled.get(source) ?? new RegExp(source, `u${flags}`);
  compiled.set(source, known);
  return known;
}
