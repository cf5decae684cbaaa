import { canvas, pixels, type Image } from 'sceneprint';
import { crop, loadImage } from 'sceneprint/image';

const plain = ({ width, height, data }: Image) => ({ width, height, data: Array.from(data) });

/** A file as we decode it, and as the browser does. */
async function decoded(bytes: number[]) {
  const file = Uint8Array.from(bytes);
  const shown = document.createElement('img');
  shown.src = URL.createObjectURL(new Blob([file]));
  await new Promise((loaded, failed) => Object.assign(shown, { onload: loaded, onerror: failed }));
  const ctx = new OffscreenCanvas(shown.width, shown.height).getContext('2d')!;
  ctx.drawImage(shown, 0, 0);
  return [loadImage(file), ctx.getImageData(0, 0, shown.width, shown.height)].map(plain);
}

/** A file drawn twice by `canvas`, `side` pixels square. */
function drawn(bytes: number[], sampling: Image['sampling'], side: number) {
  const image = loadImage(Uint8Array.from(bytes), { sampling });
  const ctx = Object.assign(document.createElement('canvas'), {
    width: side,
    height: side,
  }).getContext('2d')!;
  const view = () => [
    pixels(0, 0, side, side, crop(image, { x: 0, y: 0, w: image.width, h: image.height })),
  ];
  canvas(ctx).render(view());
  canvas(ctx).render(view());
  return plain(ctx.getImageData(0, 0, side, side));
}

Object.assign(window, { images: { decoded, drawn } });
