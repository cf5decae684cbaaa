import { canvas, type Scene } from 'sceneprint';

/** Shows markup, or a scene on a canvas. */
function show(picture: string | Scene, side: number) {
  if (typeof picture === 'string') {
    document.body.innerHTML = picture;
    return Promise.all([...document.querySelectorAll('image')].map((it: any) => it.decode()));
  }
  document.body.innerHTML = `<canvas width="${side}" height="${side}"></canvas>`;
  canvas(document.querySelector('canvas')!.getContext('2d')!, { width: side }).render(picture);
}

Object.assign(window, { show });
