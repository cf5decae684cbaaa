import { useEffect, useEffectEvent, useMemo, useRef, useState, useSyncExternalStore } from 'react';
import { stringifyReplay, viewportOf } from 'sceneprint';
import { GameCanvas, SceneCanvas } from 'sceneprint/react';
import { bindInput, type Mounted } from 'sceneprint/runtime';
import { Download } from '../download/button';
import { pictureFile } from '../download/files';
import { Keypad } from '../keypad';
import { Panel } from '../panel';
import type { Exhibit, HasStatus } from './games';
import { gameKeys, pageKeys } from './keys';
import { Outputs } from './outputs';
import { createTape } from './tape';
import { Timeline } from './timeline';

/** The colour around a game. It is no game's own, so that the edges of the board show. */
const MAT = '#222b37';

export function PlayPage<State extends HasStatus, Action>(exhibit: Exhibit<State, Action>) {
  const { game, legend, cell } = exhibit;
  const [seed] = useState(() => Math.floor(Math.random() * 10_000));
  const [tape] = useState(() => createTape(game.newGame(seed)));
  const position = useSyncExternalStore(tape.subscribe, tape.position);
  const scene = useMemo(() => game.view(position.state), [game, position.state]);
  const { width, height } = viewportOf(scene);
  const mounted = useRef<Mounted<State, Action>>(null);
  const name = `${game.name}-${seed}`;
  const replay = () => mounted.current!.replay();
  const togglePause = () => mounted.current!.dispatch(game.keys!.press![' ']);

  /** Goes on from the newest state, whether the game was frozen, paused or both. */
  function play(): void {
    tape.resume();
    if (mounted.current!.state().status === 'Paused') togglePause();
  }

  const onKey = useEffectEvent((meaning: 'play' | 'pause') => {
    if (!tape.position().live) play();
    else if (meaning === 'pause') togglePause();
  });
  useEffect(() => bindInput(document.body, pageKeys(game.keys!), (it) => onKey(it)), [game]);

  return (
    <>
      <div className="lead">
        <h1>One scene, any output.</h1>
        <p>
          A pure <code>view</code> turns each state into plain data. Every panel here is drawn from
          that same data, live.
        </p>
      </div>
      <div className={width > height ? 'play wide' : 'play'}>
        <Panel title="Canvas" code="canvas(ctx).render(scene)" className="game">
          <div className="stage" style={{ background: MAT }}>
            <GameCanvas
              game={game}
              seed={seed}
              keys={gameKeys(game.keys!)}
              background={MAT}
              clock={tape.clock}
              onState={tape.record}
              onStart={(run) => {
                mounted.current = run;
                tape.trim();
              }}
              aria-label="The game"
            />
            {/* This lies over the game and takes no swipes, so a finger on it scrolls the page. */}
            {!position.live && (
              <SceneCanvas
                scene={scene}
                background={MAT}
                onClick={play}
                aria-label="The frozen game"
              />
            )}
          </div>
          <div className="controls">
            <Timeline position={position} onSeek={tape.seek} onPlay={play} />
            <Keypad legend={legend} />
            <div className="downloads">
              <Download kind="PNG" name={`${name}.png`} make={() => pictureFile({ scene })} />
              <Download
                kind="GIF"
                name={`${name}.gif`}
                make={() => pictureFile({ replay: replay() })}
              />
              <Download
                kind="replay"
                name={`${name}.json`}
                make={() => new Blob([stringifyReplay(replay())])}
              />
            </div>
          </div>
        </Panel>
        <Outputs scene={scene} cell={cell} />
      </div>
    </>
  );
}
