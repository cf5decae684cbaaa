import { useCallback, useEffect, useMemo, useRef, useState, useSyncExternalStore } from 'react';
import { viewportOf } from 'sceneprint';
import { GameCanvas, SceneCanvas } from 'sceneprint/react';
import { bindInput, type Mounted } from 'sceneprint/runtime';
import { Keypad } from '../keypad';
import { Panel } from '../panel';
import type { Exhibit } from './games';
import { Outputs } from './outputs';
import { createTape } from './tape';
import { Timeline } from './timeline';

/** The page binds the keys itself, so that a key also wakes a frozen game. */
const NO_KEYS = {};
/** The colour around a game. It is no game's own, so that the edges of the board show. */
const MAT = '#222b37';

export function PlayPage<State, Action extends { readonly tag: string }>(
  exhibit: Exhibit<State, Action>,
) {
  const { game, legend, cell } = exhibit;
  const [seed] = useState(() => Math.floor(Math.random() * 10_000));
  const [tape] = useState(() => createTape(game.newGame(seed)));
  const position = useSyncExternalStore(tape.subscribe, tape.position);
  const scene = useMemo(() => game.view(position.state), [game, position.state]);
  const { width, height } = viewportOf(scene);
  const mounted = useRef<Mounted<State, Action>>(null);
  const stage = useRef<HTMLDivElement>(null);

  const dispatch = useCallback(
    (action: Action) => {
      const { live } = tape.position();
      if (!live) tape.resume();
      if (live || action.tag !== 'TogglePause') mounted.current?.dispatch(action);
    },
    [tape],
  );
  useEffect(() => bindInput(stage.current!, game.keys ?? {}, dispatch), [game, dispatch]);

  return (
    <main>
      <div className="lead">
        <h1>One scene, any output.</h1>
        <p>
          A pure <code>view</code> turns each state into plain data. Every panel here is drawn from
          that same data, live.
        </p>
      </div>
      <div className={width > height ? 'play wide' : 'play'}>
        <Panel title="Canvas" code="canvas(ctx).render(scene)" className="game">
          <div className="stage" style={{ background: MAT }} ref={stage}>
            <GameCanvas
              game={game}
              seed={seed}
              keys={NO_KEYS}
              background={MAT}
              clock={tape.clock}
              onState={tape.record}
              onStart={(run) => {
                mounted.current = run;
                tape.trim();
              }}
              aria-label="The game"
            />
            {position.index < position.last && (
              <SceneCanvas scene={scene} background={MAT} aria-label="The past" />
            )}
            {!position.live && (
              <p className="badge">
                {position.last === 0
                  ? 'Press Play or a key to start'
                  : 'Frozen: Play goes on from the end'}
              </p>
            )}
          </div>
          <Timeline tape={tape} position={position} replay={() => mounted.current!.replay()} />
          <Keypad legend={legend} keys={game.keys} dispatch={dispatch} />
        </Panel>
        <Outputs scene={scene} cell={cell} />
      </div>
    </main>
  );
}
