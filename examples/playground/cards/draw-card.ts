// The rank card for a name that is typed, with its assets made in the page.
import { canvas, viewportOf, type Image, type Scene } from 'sceneprint';
import { loadImage } from 'sceneprint/image';
import { typeset, withFont, type Font } from 'sceneprint/text';
import photoUrl from '../../rank-card/dusk.jpg';
import { samplePlayers, type Player } from '../../rank-card/players';
import { view } from '../../rank-card/view';
import { fontsFor } from './fonts';

const MAX_CHARACTERS = 300;

export interface Card {
  readonly scene: Scene;
  /** The characters of the name that no font has. */
  readonly missing: readonly string[];
}

/** A page needs no resvg to make an image of a scene. */
function imageOf(scene: Scene): Image {
  const { width, height } = viewportOf(scene);
  const ctx = new OffscreenCanvas(width, height).getContext('2d')!;
  canvas(ctx).render(scene);
  return { width, height, data: ctx.getImageData(0, 0, width, height).data };
}

const photo = loadImage(await (await fetch(photoUrl)).arrayBuffer());
let sample: Player | undefined;

/** With `withFont`, the avatar's emoji is the shipped one, and not the browser's. */
const samplePlayer = (font: readonly Font[]): Player =>
  (sample ??= samplePlayers((scene) => imageOf(withFont(scene, font)))[0]);

/** Throws an error that says what is wrong with the name, or that a font is not to be had. */
export async function drawCard(typed: string): Promise<Card> {
  const name = typed.trim();
  if (/^[\s\p{DI}]*$/u.test(name)) throw new Error('Type a name.');
  // Characters as a reader counts them: an emoji is one, however many code points it has.
  if ([...new Intl.Segmenter().segment(name)].length > MAX_CHARACTERS) {
    throw new Error(`Type at most ${MAX_CHARACTERS} characters.`);
  }
  const font = await fontsFor(name);
  return {
    scene: view({ ...samplePlayer(font), name }, { font, photo }),
    missing: typeset(0, 0, name, { font, size: 1, color: 'white' }).missing,
  };
}
