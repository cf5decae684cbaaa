import { useEffect, useMemo, useState } from 'react';
import { SceneCanvas } from 'sceneprint/react';
import { OPERA_GAME } from '../../chess/opera';
import { view, type Position } from '../../chess/view';
import { Download } from '../download/button';
import { pictureFile } from '../download/files';
import { Stills } from '../download/stills';
import { Panel } from '../panel';
import { Field, useKeptText } from './field';
import { gameOf } from './notation';
import { prefersStillness, useTween } from './use-tween';

const EXAMPLE = OPERA_GAME.trim().replaceAll('\n', ' ');
/** In milliseconds: the time of each move, and the part of it in which the piece slides. */
const [DELAY, SLIDE] = [900, 300];

interface Board {
  /** The last game that could be read. */
  readonly positions: readonly Position[];
  /** The place in `positions` of the one that shows. */
  readonly index: number;
  readonly playing: boolean;
  readonly problem?: string;
}

/** The board at the end of what was typed. If that is no game, the old board stays. */
function boardOf(typed: string, old: Board): Board {
  try {
    const positions = gameOf(typed);
    return { positions, index: positions.length - 1, playing: false };
  } catch (error) {
    return { ...old, playing: false, problem: (error as Error).message };
  }
}

/** The example plays by itself. A game of the visitor's own is as they left it. */
function firstBoard(typed: string): Board {
  const example = { positions: gameOf(EXAMPLE), index: 0, playing: !prefersStillness() };
  return typed === EXAMPLE ? example : boardOf(typed, example);
}

const gifOf = (positions: readonly Position[]): Promise<Blob> =>
  pictureFile({
    format: 'gif',
    game: 'chess',
    frames: positions.map((state) => ({ state, delay: DELAY })),
    options: { width: 400, tween: SLIDE },
  });

export function ChessPanel() {
  const [typed, setTyped] = useKeptText('chess', EXAMPLE);
  const [board, setBoard] = useState(() => firstBoard(typed));
  const { positions, index, playing, problem } = board;
  const last = positions.length - 1;
  const scene = useMemo(() => view(positions[index]), [positions, index]);
  const sliding = useTween(scene, SLIDE);

  useEffect(() => {
    if (!playing) return;
    const next = { positions, index: index + 1, playing: index + 1 < last };
    const timer = setTimeout(() => setBoard(next), DELAY);
    return () => clearTimeout(timer);
  }, [positions, index, playing, last]);

  function edit(text: string): void {
    setTyped(text);
    setBoard(boardOf(text, board));
  }

  const noMoves = problem !== undefined || last === 0;
  return (
    <Panel title="Chess" code="tween(before, after, t)">
      <Field label="Moves, or a FEN" rows={2} value={typed} onChange={edit} problem={problem} />
      <div className={problem ? 'stage stale' : 'stage'}>
        <SceneCanvas scene={sliding} background="#0d1117" role="img" aria-label="The chess board" />
      </div>
      <div className="timeline">
        <button
          className="primary"
          disabled={noMoves}
          onClick={() => setBoard({ ...board, index: index < last ? index : 0, playing: !playing })}
        >
          {playing ? 'Pause' : 'Play'}
        </button>
        <input
          type="range"
          aria-label="Moves"
          disabled={noMoves}
          max={last}
          value={index}
          onChange={({ target }) =>
            setBoard({ ...board, index: target.valueAsNumber, playing: false })
          }
        />
      </div>
      <div className="downloads">
        <Stills name="chess" scene={problem ? undefined : scene} />
        <Download kind="GIF" name="chess.gif" disabled={noMoves} make={() => gifOf(positions)} />
      </div>
    </Panel>
  );
}
