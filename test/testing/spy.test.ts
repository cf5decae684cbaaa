import { rect, svg } from 'sceneprint';
import { recorder, spy } from 'sceneprint/testing';
import { expect, test } from 'vitest';

const [red, blue] = [[rect(0, 0, 4, 4, 'red')], [rect(0, 0, 4, 4, 'blue')]];
const viewport = { width: 2, height: 2 };

test('a recorder keeps its own scenes and viewports, as given and in order', () => {
  const [{ render, scenes, viewports }, other] = [recorder(), recorder()];
  render(red);
  render(blue, viewport);
  expect(scenes).toEqual([red, blue]);
  expect(scenes[0]).toBe(red);
  expect(viewports).toEqual([undefined, viewport]);
  expect(other.scenes).toEqual([]);
});

test('a spy passes both arguments on and returns the result', () => {
  const watched = spy(svg());
  expect(watched.render(red, viewport)).toBe(svg().render(red, viewport));
  expect(watched.scenes).toEqual([red]);
});

test('a spy calls render as a method', () => {
  const named = {
    name: 'mine',
    render() {
      return this.name;
    },
  };
  expect(spy(named).render(red)).toBe('mine');
});

test('a spy records the scene that made its interpreter throw', () => {
  const [watched, bad] = [spy(svg()), [rect(0, 0, 1, 1, 'gren')]];
  expect(() => watched.render(bad)).toThrow('is not a CSS colour');
  expect(watched.scenes).toEqual([bad]);
});

test('a spy on a factory that was not called is refused at once', () => {
  expect(() => spy(svg as any)).toThrow('interpreter: expected an object, got a function');
});
