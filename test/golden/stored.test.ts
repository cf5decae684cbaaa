// The files in fixtures/released were written by those releases. Never write them again.
import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { parseReplay, parseScene, stringifyReplay } from 'sceneprint';
import { parseGames } from 'sceneprint/battlesnake';
import { rgba } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { sceneprint } from '../support/command';
import { decodePng } from '../support/decode';
import { distance } from '../support/reference';
import { statesOf } from '../support/replay-states';

describe.each(['1.0.0', '1.1.0', '2.0.0'])('what %s stored', (version) => {
  const path = (name: string) => `fixtures/released/${version}/${name}`;
  const read = (name: string) => readFileSync(path(name), 'utf8');

  // 2.0 made large images for shadows, clips and rotations. Their bytes are arrays, to compress well.
  const sceneJson = existsSync(path('scene.json'))
    ? read('scene.json')
    : gunzipSync(readFileSync(path('scene.json.gz'))).toString();
  const stored = JSON.parse(sceneJson);

  test('a scene opens with every shape and hint', () => {
    const kindOf = ({ tag, key, image }: any) => [tag, key, image?.width, image?.sampling];
    expect(parseScene(stored).map(kindOf)).toEqual(stored.map(kindOf));
  });

  test.each([
    ['as it is', () => rgba({ scale: 2 }).render(stored)],
    ['after parseScene', () => rgba({ scale: 2 }).render(parseScene(stored))],
  ])('a scene gives the same picture %s', (_, draw) => {
    const [now, then] = [draw(), decodePng(readFileSync(path('scene.png')))];
    expect([now.width, now.height]).toEqual([then.width, then.height]);
    // An edge may lie an eighth of a pixel from where it did.
    const { worst, mean } = distance(now, then);
    expect(worst).toBeLessThanOrEqual(64);
    expect(mean).toBeLessThan(0.2);
  });

  describe.each(['snake', 'blocks', 'pong', 'maze'])('of %s', (game) => {
    const [replay, state] = [`${game}.replay.json`, `${game}.state.json`];

    test('a replay plays to its state, and is written again as it was', () => {
      const opened = parseReplay(read(replay));
      expect([...statesOf(opened).states].at(-1)).toStrictEqual(JSON.parse(read(state)));
      expect(stringifyReplay(opened)).toBe(read(replay));
    });

    test('the command draws a state as the end of its replay', async () => {
      const draw = (name: string) => sceneprint(['render', path(name), '--format', 'svg']);
      const [fromState, fromReplay] = [await draw(state), await draw(replay)];
      expect([fromState.status, fromState.err]).toEqual([0, '']);
      expect(fromState.bytes).toEqual(fromReplay.bytes);
    });
  });

  test('saved Battlesnake frames open whole', () => {
    expect(parseGames(read('battlesnake.json'))).toEqual(JSON.parse(read('battlesnake.json')));
  });
});
