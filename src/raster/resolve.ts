import { createRequire } from 'node:module';

/**
 * `require`, as from this file. A bundler that makes CommonJS of this module leaves `import.meta`
 * empty, and then there is a `__filename`.
 */
export const requireHere = (): NodeJS.Require => createRequire(import.meta.url ?? __filename);
