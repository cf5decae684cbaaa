import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { newGame, rect, snake, view } from 'sceneprint';
import { GameCanvas, SceneCanvas } from 'sceneprint/react';
import { afterEach, describe, expect, it, vi } from 'vitest';

afterEach(() => vi.restoreAllMocks());

describe('on a server', () => {
  it('SceneCanvas gives a canvas of the size of its scene, with its attributes', () => {
    const warn = vi.spyOn(console, 'error');
    const props = { scene: view(newGame(1, { width: 8, height: 5 })), id: 'board', crisp: false };
    expect(renderToString(createElement(SceneCanvas, props, 'A <game>'))).toBe(
      '<canvas id="board" style="contain:size;contain-intrinsic-size:160px 100px;' +
        'aspect-ratio:auto 160 / 100">A &lt;game&gt;</canvas>',
    );
    expect(warn).not.toHaveBeenCalled();
  });

  it('SceneCanvas names a bad shape', () => {
    const element = createElement(SceneCanvas, { scene: [rect(0, 0, 1, 1, 'gren')] });
    expect(() => renderToString(element)).toThrow('scene[0].color: "gren" is not a CSS colour');
  });

  it('GameCanvas gives a canvas, starts no game, and keeps its own props out of the markup', () => {
    const [warn, called] = [vi.spyOn(console, 'error'), vi.fn()];
    const game = { ...snake, newGame: called };
    const props = { game, seed: 1, muted: true, keys: {}, onStart: called, className: 'game' };
    expect(renderToString(createElement(GameCanvas, props as never))).toBe(
      '<canvas class="game"></canvas>',
    );
    expect([warn.mock.calls, called.mock.calls]).toEqual([[], []]);
  });
});
