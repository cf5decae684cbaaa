// Two copies of the library in one process, as its ESM and CommonJS builds are.
import { typeset } from 'sceneprint/text';
import { expect, test, vi } from 'vitest';
import { font } from '../support/fonts';

test("each copy kerns and joins in the other's fonts", async () => {
  const style = { font: font('dejaVu'), size: 20, color: 'red' };
  vi.resetModules();
  const other = await import('sceneprint/text');
  expect(other.typeset).not.toBe(typeset);
  expect(other.typeset(0, 0, 'AV ثعبان', style)).toEqual(typeset(0, 0, 'AV ثعبان', style));
});
