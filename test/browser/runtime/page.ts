// Runs in Chromium: the library as globals, and counts of what it leaves behind.
import * as React from 'react';
import { flushSync } from 'react-dom';
import { createRoot, hydrateRoot } from 'react-dom/client';
import { renderToString } from 'react-dom/server';
import * as root from 'sceneprint';
import * as react from 'sceneprint/react';
import * as runtime from 'sceneprint/runtime';
import { repainting } from '../../support/every-node';
import { echo, lever } from './games';

const request = requestAnimationFrame;
const cancel = cancelAnimationFrame;
const pending = new Set<number>();
let requested = 0;
window.requestAnimationFrame = (callback) => {
  const id = request((now) => (pending.delete(id), callback(now)));
  pending.add(id);
  requested++;
  return id;
};
window.cancelAnimationFrame = (id) => (pending.delete(id), cancel(id));

/** Listeners on anything but React's container and its document, which React keeps for ever. */
let listeners: unknown[][] = [];
const { addEventListener: add, removeEventListener: remove } = EventTarget.prototype;
EventTarget.prototype.addEventListener = function (type, listener, options) {
  const self = this ?? window;
  const reacts = self === document || self instanceof HTMLDivElement;
  if (!reacts && new Error().stack!.includes('/page.js'))
    listeners.push([self, type, listener, options]);
  add.call(self, type, listener, options);
};
EventTarget.prototype.removeEventListener = function (type, listener, options) {
  const given = [this ?? window, type, listener, options];
  listeners = listeners.filter((entry) => entry.some((part, i) => part !== given[i]));
  remove.call(this ?? window, type, listener, options);
};

const observers = new Set<ResizeObserver>();
window.ResizeObserver = class extends ResizeObserver {
  override observe(element: Element) {
    observers.add(this);
    super.observe(element);
  }
  override disconnect() {
    observers.delete(this);
    super.disconnect();
  }
};

/** Waits for frames of the display, without being counted. */
async function frames(count = 2) {
  for (let i = 0; i < count; i++) await new Promise(request);
}

let onFrame: ((now: number) => void) | undefined;
let time = 0;

const element = () => document.querySelector('canvas')!;

Object.assign(window, {
  t: {
    ...root,
    ...runtime,
    ...react,
    React,
    createRoot,
    hydrateRoot,
    renderToString,
    flushSync,
    echo,
    lever,
    repainting,
    element,
    frames,
    requested: () => requested,
    alive: () => ({ frames: pending.size, listeners: listeners.length, observers: observers.size }),
    /** Time moves only by `advance`, which also draws what came of it. */
    clock: (it: typeof onFrame) => ((onFrame = it), () => (onFrame = undefined)),
    advance: (ms: number) => [0, ms, 0].forEach((step) => onFrame?.((time += step))),
    /** The canvas's own pixel at `x`, `y`, as `#rrggbb`. */
    pixel: (x: number, y: number) => {
      const [r, g, b] = element().getContext('2d')!.getImageData(x, y, 1, 1).data;
      return `#${((r << 16) | (g << 8) | b).toString(16).padStart(6, '0')}`;
    },
  },
});
