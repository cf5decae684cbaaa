// The card's fonts and avatar, fetched in a browser. On Node, examples/card/assets.ts reads the same files.
import interUrl from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url';
import chineseUrl from '@fontsource/noto-sans-sc/files/noto-sans-sc-chinese-simplified-700-normal.woff?url';
import type { Image } from 'sceneprint';
import { loadFont } from 'sceneprint/text';
import emojiUrl from 'twemoji-colr-font/twemoji.woff2?url';
import avatarUrl from '../../card/avatar.svg';
import type { Fonts } from '../../card/view';

const bytesOf = async (url: string) => (await fetch(url)).arrayBuffer();

/** A page needs no `loadSvg`: the browser can draw the file. */
async function imageOf(src: string, side: number): Promise<Image> {
  const element = Object.assign(document.createElement('img'), { src });
  await element.decode();
  const ctx = new OffscreenCanvas(side, side).getContext('2d')!;
  ctx.drawImage(element, 0, 0, side, side);
  const { data } = ctx.getImageData(0, 0, side, side);
  return { width: side, height: side, data, sampling: 'smooth' };
}

const [inter, emojiFile, chinese] = await Promise.all(
  [interUrl, emojiUrl, chineseUrl].map(bytesOf),
);
const emoji = loadFont(emojiFile);

/** Only the name can be changed here, and it is bold, so the large Chinese font comes in that weight alone. */
export const fonts: Fonts = {
  regular: [loadFont(inter, { weight: 400 }), emoji],
  bold: [loadFont(inter, { weight: 700 }), emoji, loadFont(chinese)],
};
export const avatar = await imageOf(avatarUrl, 256);
