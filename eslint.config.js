import js from '@eslint/js';
import globals from 'globals';
import ts from 'typescript-eslint';

const FOLDERS = ['scene', 'markup', 'raster', 'interpreters', 'games', 'runtime', 'testing', 'cli'];
const NODE = { regex: '^(node:|@resvg/)', message: 'This code must run anywhere.' };
const ENTRY = {
  regex: '^(sceneprint|(\\.\\./)+(index|png|animate|testing|runtime|react)$)',
  message: 'Import the part, not an entry file.',
};

/** Lets `files` import only from the named folders of src. */
const layer = (files, allowed, ...more) => ({
  files,
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: `^(\\.\\./)+(${FOLDERS.filter((name) => !allowed.includes(name)).join('|')})/`,
            message: `This folder may import only ${allowed.join(', ')}.`,
          },
          ENTRY,
          ...more,
        ],
      },
    ],
  },
});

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
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },

  layer(['src/scene/**'], ['scene'], NODE),
  layer(['src/markup/**'], ['markup', 'scene'], NODE),
  layer(['src/raster/**'], ['raster', 'scene', 'markup']),
  layer(['src/interpreters/**'], ['interpreters', 'scene', 'markup'], NODE, {
    regex: '^\\./(png|rgba|gif|apng)$',
    message: 'That interpreter needs Node.',
  }),
  layer(['src/interpreters/{png,rgba,gif,apng}.ts'], ['interpreters', 'scene', 'markup', 'raster']),
  layer(['src/games/**'], ['games', 'scene'], NODE),
  layer(['src/runtime/**'], ['runtime', 'scene', 'interpreters', 'games'], NODE, {
    regex: '/games/(?!game$)',
    message: 'The runtime knows the Game type and no game.',
  }),
  layer(['src/testing/**'], ['testing', 'scene', 'interpreters'], NODE),

  {
    files: ['src/scene/**', 'src/games/**'],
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
