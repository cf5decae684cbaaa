import { contentOf, imageFrom, type Content } from '../image/content';
import type { Image } from '../image/image';
import { checkScene } from './check';
import type { Scene, SceneNode } from './nodes';
import { transformed } from './transformed';

/** A checked copy of a scene, which stays as it is when its nodes or its images are written to. */
export function snapshotOf(scene: Scene): Scene {
  const compared = new Set<Image['data']>();
  const images = new Map<Content, Image>();
  const copy = (node: SceneNode): SceneNode => {
    if (node.tag === 'Group') return { ...node, children: node.children.map(copy) };
    if (node.tag === 'Glyphs') return { ...node, glyphs: node.glyphs.map((it) => ({ ...it })) };
    if (node.tag !== 'Pixels') return transformed(node, 1, 0, 0);
    const content = contentOf(node.image, compared);
    const image = images.get(content) ?? imageFrom(content);
    images.set(content, image);
    return { ...node, image };
  };
  return checkScene(scene).map(copy);
}
