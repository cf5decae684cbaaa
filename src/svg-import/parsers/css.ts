// css-tree, as a part that loads when a file first has CSS.
import type { parse } from 'css-tree';
// @ts-expect-error The package has types only for its root, which is ten times as large.
import parser from 'css-tree/parser';

export const parseCss = parser as typeof parse;
