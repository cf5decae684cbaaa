// Node's own modules are fetched with getBuiltinModule in this folder. An `import` of one loads all
// that it can ever need, such as streams, which would be a fifth of a first thumbnail's time.

/**
 * `require`, as from this file. A bundler that makes CommonJS of this module leaves `import.meta`
 * empty, and then there is a `__filename`.
 */
export const requireHere = (): NodeJS.Require =>
  process.getBuiltinModule('node:module').createRequire(import.meta.url ?? __filename);
