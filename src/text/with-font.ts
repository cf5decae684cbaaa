import { checked } from '../check/expect';
import { sceneArgument } from '../scene/builders/arguments';
import type { Boxed } from '../scene/nodes';
import { withHints, type Glyphs, type Scene, type SceneNode, type Text } from '../scene/nodes';
import { glyphCounter } from './draw';
import { engine } from './engine';
import { typefaces, type Font } from './font';
import { shippedTypeface } from './shipped-fonts';
import { checkCharacters, glyphsIn, glyphsOf, type Fonts } from './text-nodes';

const SHIPPED: Fonts = { own: [], shipped: () => shippedTypeface(engine) };

const charactersIn = (nodes: readonly SceneNode[]): number =>
  nodes.reduce((sum, node) => {
    if (node.tag === 'Group') return sum + charactersIn(node.children);
    return node.tag === 'Text' ? sum + node.text.length : sum;
  }, 0);

/**
 * A scene with each Text set as Glyphs: in your own font, in several in order of preference, or by
 * default in the shipped font. Its place, size, colour and alignment stay.
 *
 * @example
 * ```ts
 * png().render(withFont(view(state), [inter, emoji]));
 * ```
 */
export function withFont(block: SceneNode | Scene | Boxed, font?: Font | readonly Font[]): Scene {
  const scene = sceneArgument('withFont', block);
  const fonts =
    font === undefined ? font : checked('INVALID_OPTION', () => typefaces(font, 'withFont font'));
  checkCharacters(charactersIn(scene));
  const counted = glyphCounter('withFont scene');
  const set = (text: Text): Glyphs =>
    counted(fonts ? glyphsIn(text, fonts, 1) : glyphsOf(text, SHIPPED, 1));
  const replace = (node: SceneNode): SceneNode => {
    if (node.tag === 'Group') return { ...node, children: node.children.map(replace) };
    return node.tag === 'Text' ? withHints(set(node), node) : node;
  };
  return scene.map(replace);
}
