import js from '@eslint/js';
import globals from 'globals';
import ts from 'typescript-eslint';

/** For each folder of src, the others that it may import. The command and the entry files join them all. */
const BASE = ['check', 'color', 'geometry'];
const MAY_IMPORT = {
  check: [],
  color: ['check', 'geometry'],
  geometry: ['check'],
  codecs: BASE,
  image: [...BASE, 'codecs'],
  scene: [...BASE, 'image'],
  text: [...BASE, 'scene'],
  render: [...BASE, 'image', 'scene'],
  markup: [...BASE, 'codecs', 'image', 'scene', 'render'],
  canvas: [...BASE, 'image', 'scene', 'render'],
  terminal: [...BASE, 'image', 'scene', 'render'],
  raster: [...BASE, 'codecs', 'image', 'scene', 'render', 'text', 'markup'],
  'svg-import': [...BASE, 'image', 'scene', 'text', 'markup', 'raster'],
  interpreters: [...BASE, 'codecs', 'image', 'scene', 'render', 'markup', 'canvas', 'terminal'],
  games: [...BASE, 'scene'],
  runtime: [...BASE, 'image', 'scene', 'render', 'interpreters', 'games'],
  testing: [...BASE, 'image', 'scene', 'render', 'interpreters'],
};
const FOLDERS = [...Object.keys(MAY_IMPORT), 'cli'];

const NODE = { regex: '^(node:|@resvg/resvg-js)|/native(/|$)', message: 'This must run anywhere.' };
const ENTRY = {
  regex: '^(sceneprint|(\\.\\./)+(index|png|jpeg|webp|animate|wasm|testing|runtime|react)$)',
  message: 'Import the part, not an entry file.',
};

/** Holds `files` to the imports that `folder` may have. */
function imports(folder, { files = `src/${folder}/**`, also = [], refuse = [NODE] } = {}) {
  const allowed = [folder, ...MAY_IMPORT[folder], ...also];
  const others = {
    regex: `^(\\.\\./)+(${FOLDERS.filter((name) => !allowed.includes(name)).join('|')})/`,
    message: `This folder may import only ${allowed.join(', ')}.`,
  };
  const patterns = [others, ENTRY, ...refuse];
  return { files: [files], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

const MUTATORS = '/^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin)$/';

/** Refuses `parameter.push(…)` and its kind, which `no-param-reassign` does not see. */
const noArgumentMutation = {
  create: (context) => ({
    [`CallExpression > MemberExpression.callee[property.name=${MUTATORS}]`](node) {
      let root = node.object;
      while (root.type === 'MemberExpression') root = root.object;
      const use = context.sourceCode.getScope(root).references.find((r) => r.identifier === root);
      if (use?.resolved?.defs[0]?.type === 'Parameter') {
        context.report({ node, message: 'Pure code does not mutate its arguments.' });
      }
    },
  }),
};

export default ts.config(
  { ignores: ['**/dist', 'out'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['src/**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-unsafe-argument': 'error',
      '@typescript-eslint/no-unsafe-assignment': 'error',
      '@typescript-eslint/no-unsafe-call': 'error',
      '@typescript-eslint/no-unsafe-member-access': 'error',
      '@typescript-eslint/no-unsafe-return': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },

  ...Object.keys(MAY_IMPORT).map((folder) => imports(folder)),
  imports('raster', { files: 'src/raster/resvg/{native.ts,native/**}', refuse: [] }),
  imports('interpreters', {
    files: 'src/interpreters/{raster,jpeg,webp,gif,lossless}.ts',
    also: ['raster'],
  }),
  imports('runtime', {
    refuse: [NODE, { regex: '/games/(?!game$)', message: 'The runtime knows no particular game.' }],
  }),
  {
    files: ['src/**'],
    ignores: ['src/cli/**', 'src/lazy/**', 'src/raster/resvg/{native.ts,native/**}'],
    rules: { 'no-restricted-globals': ['error', 'process', 'Buffer', 'require', 'setImmediate'] },
  },

  {
    files: ['src/{check,color,geometry,scene,render,games}/**'],
    plugins: { purity: { rules: { 'no-argument-mutation': noArgumentMutation } } },
    rules: {
      'purity/no-argument-mutation': 'error',
      'no-param-reassign': ['error', { props: true }],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
      'no-restricted-globals': [
        'error',
        ...['Date', 'performance', 'setTimeout', 'setInterval', 'requestAnimationFrame', 'crypto'],
        ...['console', 'process', 'fetch', 'window', 'document', 'localStorage', 'globalThis'],
      ],
    },
  },
);
