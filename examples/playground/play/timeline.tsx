import type { Status } from 'sceneprint';
import type { HasStatus } from './games';
import type { Position } from './tape';

const WORDS: Readonly<Record<Status, string>> = {
  Playing: 'Playing',
  Paused: 'Paused',
  GameOver: 'Game over: R starts again',
  Won: 'Game won: R starts again',
};

const isOver = ({ status }: HasStatus): boolean => status === 'GameOver' || status === 'Won';

function statusOf({ state, index, last, live }: Position<HasStatus>): string {
  if (live || (isOver(state) && index === last)) return WORDS[state.status];
  return last === 0 ? 'Press Play or a key to start' : 'Frozen: Play goes on from the end';
}

interface TimelineProps {
  readonly position: Position<HasStatus>;
  readonly onSeek: (index: number) => void;
  readonly onPlay: () => void;
  readonly onRestart: () => void;
}

export function Timeline({ position, onSeek, onPlay, onRestart }: TimelineProps) {
  const { state, index, last, live } = position;
  const moving = live && state.status === 'Playing';
  const over = isOver(state) && index === last;

  return (
    <div className="timeline">
      <p role="status">{statusOf(position)}</p>
      <span className="count">
        {index} / {last}
      </span>
      <button className="primary" onClick={moving ? () => onSeek(last) : over ? onRestart : onPlay}>
        {moving ? 'Freeze' : over ? 'New game' : 'Play'}
      </button>
      <input
        type="range"
        aria-label="History"
        max={last}
        value={index}
        onPointerDown={() => onSeek(index)}
        onChange={({ target }) => onSeek(target.valueAsNumber)}
        // The slider keeps the arrow keys only for someone who came to it by keyboard.
        onPointerUp={({ currentTarget }) => currentTarget.blur()}
      />
    </div>
  );
}
