import { stringifyReplay, type Replay } from 'sceneprint';
import type { Position, Tape } from './tape';

function download(replay: Replay): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(
    new Blob([stringifyReplay(replay)], { type: 'application/json' }),
  );
  link.download = `${replay.game}-${replay.seed}.json`;
  link.click();
  URL.revokeObjectURL(link.href);
}

interface TimelineProps<State> {
  readonly tape: Tape<State>;
  readonly position: Position<State>;
  readonly replay: () => Replay;
}

export function Timeline<State>({ tape, position, replay }: TimelineProps<State>) {
  const { index, last, live } = position;
  return (
    <div className="timeline">
      <button className="primary" onClick={() => (live ? tape.seek(last) : tape.resume())}>
        {live ? 'Freeze' : 'Play'}
      </button>
      <input
        type="range"
        aria-label="History"
        max={last}
        value={index}
        onPointerDown={() => tape.seek(index)}
        onChange={({ target }) => tape.seek(target.valueAsNumber)}
      />
      <span className="count">
        {index} / {last}
      </span>
      <button onClick={() => download(replay())}>Download replay</button>
    </div>
  );
}
