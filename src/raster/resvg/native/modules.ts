// In this folder, Node's own modules come from getBuiltinModule, and only inside functions. An
// `import` of one would slow the start with all that it can ever need, such as streams, and would
// stop a browser before it could be told of `sceneprint/wasm`.

/** `require`, as from this file. A bundler that makes CommonJS leaves `import.meta` empty. */
export const requireHere = (): NodeJS.Require =>
  process.getBuiltinModule('node:module').createRequire(import.meta.url ?? __filename);

/** The path of a module or of a package's file, if it is installed. */
export function find(specifier: string): string | undefined {
  try {
    return requireHere().resolve(specifier);
  } catch {
    return undefined;
  }
}

// A bare `require.resolve` is the form that file tracers see, so they take these two along. Its
// comments keep webpack and Turbopack from bundling what it names, and its `try` keeps esbuild quiet.

export function findResvg(): string | undefined {
  try {
    return (
      find('@resvg/resvg-js') ??
      require.resolve(/* webpackIgnore: true */ /* turbopackIgnore: true */ '@resvg/resvg-js')
    );
  } catch {
    return undefined;
  }
}

export function findFont(): string | undefined {
  try {
    return (
      find('./DejaVuSansMono.ttf') ?? // The quickest to find, unless this is a bundle.
      find('sceneprint/font.ttf') ??
      require.resolve(/* webpackIgnore: true */ /* turbopackIgnore: true */ 'sceneprint/font.ttf')
    );
  } catch {
    return undefined;
  }
}
