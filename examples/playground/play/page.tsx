import { useMemo, useRef, useState, useSyncExternalStore } from 'react';
import { stringifyReplay, viewportOf } from 'sceneprint';
import { GameCanvas, SceneCanvas } from 'sceneprint/react';
import type { Mounted } from 'sceneprint/runtime';
import { Download } from '../download/button';
import { pictureFile } from '../download/files';
import { Keypad } from '../keypad';
import { Panel } from '../panel';
import type { Exhibit, HasStatus } from './games';
import { gameKeys, PageKeys, PAUSE_KEY, RESTART_KEY, type Meaning } from './keys';
import { Outputs } from './outputs';
import { createTape, type Moment } from './tape';
import { Timeline } from './timeline';

/** The colour around a game. It is no game's own, so that the edges of the board show. */
const MAT = '#222b37';

/** In milliseconds. A game that is over may have stood for minutes before the next began. */
const LONGEST_WAIT = 2000;

/** In CSS pixels. The style sheet stacks the panels at this width. */
const SMALL_SCREEN = 960;

function onResize(notify: () => void): () => void {
  addEventListener('resize', notify);
  return () => removeEventListener('resize', notify);
}

/** What the player saw and for how long, without the pauses. It always has the newest state. */
function filmOf(moments: readonly Moment<HasStatus>[]): Moment<HasStatus>[] {
  const played = moments.filter(({ state }) => state.status !== 'Paused');
  return played
    .filter(({ delay }, i) => delay > 0 || i === played.length - 1)
    .map(({ state, delay }) => ({ state, delay: Math.min(delay, LONGEST_WAIT) }));
}

export function PlayPage<State extends HasStatus, Action>(exhibit: Exhibit<State, Action>) {
  const { game, legend, cell, coarseCell } = exhibit;
  const [seed] = useState(() => Math.floor(Math.random() * 10_000));
  const [tape] = useState(() => createTape(game.newGame(seed)));
  const position = useSyncExternalStore(tape.subscribe, tape.position);
  const scene = useMemo(() => game.view(position.state), [game, position.state]);
  const { width, height } = viewportOf(scene);
  const small = useSyncExternalStore(onResize, () => innerWidth <= SMALL_SCREEN);
  const mounted = useRef<Mounted<State, Action>>(null);
  const stage = useRef<HTMLDivElement>(null);
  const name = `${game.name}-${seed}`;
  const togglePause = () => mounted.current!.dispatch(game.keys!.press![PAUSE_KEY]);
  /** A button or the slider that kept the focus would take some of the game's keys. */
  const focusGame = () => stage.current!.focus({ preventScroll: true });

  /** Continues from the newest state, whether the game was frozen, paused or both. */
  function play(): void {
    focusGame();
    tape.resume();
    if (mounted.current!.state().status === 'Paused') togglePause();
  }

  function restart(): void {
    play();
    mounted.current!.dispatch(game.keys!.press![RESTART_KEY]);
  }

  function onKey(meaning: Meaning): void {
    if (!tape.position().live) return play();
    focusGame();
    if (meaning === 'pause') togglePause();
  }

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
          <div className="stage" style={{ background: MAT }} ref={stage} tabIndex={-1}>
            <PageKeys bindings={game.keys!} onKey={onKey} />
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
            <Timeline position={position} onSeek={tape.seek} onPlay={play} onRestart={restart} />
            <Keypad legend={legend} />
            <div className="downloads">
              <Download
                kind="PNG"
                name={`${name}.png`}
                make={() => pictureFile({ format: 'png', scene })}
              />
              <Download
                kind="GIF"
                name={`${name}.gif`}
                make={() =>
                  pictureFile({ format: 'gif', game: game.name!, frames: filmOf(tape.moments()) })
                }
              />
              <Download
                kind="replay"
                name={`${name}.json`}
                make={() => new Blob([stringifyReplay(mounted.current!.replay())])}
              />
            </div>
          </div>
        </Panel>
        <Outputs scene={scene} cell={small ? coarseCell : cell} />
      </div>
    </>
  );
}
