import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { eventually, useChromium } from './support';

const open = useChromium();
const TALL = '<div style="height: 5000px"></div>';

async function play(html = '<canvas></canvas>', options = {}, hasTouch = false) {
  const page = await open(html, { hasTouch });
  await page.evaluate((options) => {
    t.game = t.mount(t.element(), t.echo, options);
    return t.frames();
  }, options);
  return page;
}

const actions = (page: Page) => page.evaluate(() => t.game.state());
const scrolled = (page: Page) => page.evaluate(() => t.frames(10).then(() => scrollY > 0));

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

describe('keys', () => {
  it('do not scroll while bound, and do again after stop', async () => {
    const page = await play(`<canvas></canvas>${TALL}`);
    for (const key of ['Space', 'Space', 'ArrowDown']) await page.keyboard.down(key);
    expect([await scrolled(page), await actions(page)]).toEqual([false, ['space', 'down']]);
    await page.evaluate(() => t.game.stop());
    await press(page, 'ArrowDown');
    await eventually(() => scrolled(page)).toBe(true);
  });

  it('can be replaced, and those left unbound scroll', async () => {
    const page = await play(`<canvas></canvas>${TALL}`, { keys: { press: { j: 'mine' } } });
    await press(page, 'j', 'r', 'ArrowDown');
    await eventually(() => scrolled(page)).toBe(true);
    expect(await actions(page)).toEqual(['mine']);
  });

  it('are held until they come up, or until the window loses focus', async () => {
    const page = await play('<canvas></canvas><iframe srcdoc="<input>"></iframe>');
    for (const key of ['q', 'q', 'a', 'x', 'x']) await page.keyboard.down(key);
    await page.keyboard.up('a');
    expect(await actions(page)).toEqual(['q', 'a', 'x', 'x', 'q']);
    await page.frameLocator('iframe').locator('input').click();
    expect((await actions(page)).slice(5)).toEqual(['still']);
  });

  it.each(['mount', 'bindInput'])('are held for one tick at least, with %s', async (how) => {
    const page = await open();
    await page.evaluate((how) => {
      const [game, options] = [t.lever(0), { clock: t.clock }];
      t.game =
        how === 'mount'
          ? t.mount(t.element(), game, options)
          : t.run(game, { ...options, interpreter: t.svg() });
      if (how === 'bindInput') t.bindInput(t.element(), game.keys, (a) => t.game.dispatch(a));
    }, how);
    await press(page, 'q', 'q');
    await page.evaluate(() => t.advance(64));
    expect(await actions(page)).toEqual({ held: false, met: 2 });
  });

  it('come up although Shift renamed them, or a field took the focus', async () => {
    const page = await play('<canvas></canvas><input onkeyup="event.stopPropagation()">');
    await page.keyboard.down('Digit1');
    await page.keyboard.down('Shift');
    await page.keyboard.up('Digit1');
    await page.keyboard.down('KeyQ');
    await page.keyboard.up('Shift');
    await page.focus('input');
    await page.keyboard.up('KeyQ');
    expect(await actions(page)).toEqual(['one', 'still', 'q', 'still']);
  });

  it('work under Caps Lock and on a Cyrillic layout', async () => {
    const page = await play();
    const devtools = await page.context().newCDPSession(page);
    for (const key of ['R', 'к', 'p']) {
      for (const type of ['keyDown', 'keyUp'] as const) {
        await devtools.send('Input.dispatchKeyEvent', { type, key, code: 'KeyR' });
      }
    }
    expect(await actions(page)).toEqual(['r', 'r']);
  });

  it('leave shortcuts alone', async () => {
    const page = await play();
    await press(page, 'Control+x', 'Alt+x', 'Meta+x', 'Shift+X');
    expect(await actions(page)).toEqual(['x']);
  });

  it.each([
    '<input id="field">',
    '<textarea id="field"></textarea>',
    '<div id="field" contenteditable></div>',
    '<div id="host"></div>',
  ])('leave typing in %s alone', async (field) => {
    const page = await play(`<canvas></canvas>${field}`);
    await page.evaluate(() => {
      const shadow = document.querySelector('#host')?.attachShadow({ mode: 'open' });
      if (shadow) shadow.innerHTML = '<input id="field">';
    });
    await page.locator('#field').pressSequentially('q r');
    const typed = await page.locator('#field').evaluate((it: any) => it.value ?? it.textContent);
    expect([typed, await actions(page)]).toEqual(['q r', []]);
  });

  it('leave Space to a focused button, and still steer', async () => {
    const page = await play('<canvas></canvas><button onclick="this.append(`!`)">Go</button>');
    await page.focus('button');
    await press(page, 'Space', 'ArrowDown');
    expect([await page.textContent('button'), await actions(page)]).toEqual(['Go!', ['down']]);
  });

  it.each(['range', 'radio'])('leave only its own keys to a focused %s', async (type) => {
    const page = await play(`<canvas></canvas><input type="${type}">`);
    await page.focus('input');
    await press(page, 'ArrowDown', 'r');
    expect(await actions(page)).toEqual(['r']);
  });

  it('leave alone what the page has handled, but reach two games', async () => {
    const page = await play('<canvas></canvas><p tabindex="0" onkeydown="return false">Menu</p>');
    await page.evaluate(() => (t.other = t.mount(document.createElement('canvas'), t.echo)));
    await press(page, 'r');
    await page.focus('p');
    await press(page, 'ArrowDown');
    expect([await actions(page), await page.evaluate(() => t.other.state())]).toEqual([
      ['r'],
      ['r'],
    ]);
  });

  it('reach a canvas with a tabindex only while it has the focus', async () => {
    const page = await play('<canvas tabindex="0"></canvas><button>Go</button>');
    await press(page, 'r');
    await page.click('canvas');
    await page.keyboard.down('q');
    await press(page, 'Tab', 'r');
    expect(await actions(page)).toEqual(['q', 'still']);
  });
});

describe('touches', () => {
  /** One finger along a path of `[x, y]`. */
  async function drag(page: Page, ...path: number[][]) {
    const devtools = await page.context().newCDPSession(page);
    for (const [i, [x, y]] of path.entries()) {
      const type = i === 0 ? 'touchStart' : 'touchMove';
      await devtools.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y }] });
    }
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }

  it('swipe once for each way that a finger goes, and do not scroll', async () => {
    const page = await play(`<canvas></canvas>${TALL}`, {}, true);
    await drag(page, [150, 250], [152, 200], [150, 150], [155, 100]);
    await drag(page, [100, 100], [150, 105], [150, 160], [90, 160]);
    expect(await scrolled(page)).toBe(false);
    expect(await actions(page)).toEqual(['swipe up', 'swipe right', 'swipe down', 'swipe left']);
  });

  it('let go as the finger lifts, where a swipe does what a held key does', async () => {
    const page = await open('<canvas></canvas>', { hasTouch: true });
    await page.evaluate(() => {
      t.game = t.mount(t.element(), t.lever(0), { clock: t.clock });
      t.advance(0);
    });
    await drag(page, [150, 250], [150, 200]);
    await page.evaluate(() => t.frames().then(() => t.advance(64)));
    expect(await actions(page)).toEqual({ held: false, met: 1 });
  });

  it('tap when they hardly move, and a mouse does neither', async () => {
    const page = await play('<canvas></canvas>', {}, true);
    await page.mouse.click(100, 100);
    await drag(page, [100, 100], [104, 103]);
    await eventually(() => actions(page)).toEqual(['tap']);
    expect(await page.evaluate(() => (t.game.stop(), t.element().style.touchAction))).toBe('');
  });
});
