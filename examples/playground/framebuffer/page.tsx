import { useEffect, useRef, useState } from 'react';
import { mountWorker } from 'sceneprint/runtime';
import { Keypad, type Legend } from '../keypad';
import { Panel } from '../panel';

const LEGEND: Legend = [
  ['bank', 'ArrowLeft', 'ArrowRight'],
  ['climb and dive', 'ArrowUp', 'ArrowDown'],
];

const SOURCE = `// worker.ts
serveGame({
  ...rules,
  view: (s) => [
    pixels(0, 0, 160, 144, paint(s)),
  ],
});

// page.ts
mountWorker(canvas, worker);`;

/** How many frames the page's own thread managed in the last second. */
function useFrameRate(): number | undefined {
  const [rate, setRate] = useState<number>();
  useEffect(() => {
    let [frames, since] = [0, performance.now()];
    let pending = requestAnimationFrame(function frame(now) {
      pending = requestAnimationFrame(frame);
      frames++;
      if (now - since < 1000) return;
      setRate(Math.round((frames * 1000) / (now - since)));
      [frames, since] = [0, now];
    });
    return () => cancelAnimationFrame(pending);
  }, []);
  return rate;
}

export function FramebufferPage() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const running = useRef<Worker>(null);
  const [problem, setProblem] = useState<string>();
  const rate = useFrameRate();

  useEffect(() => {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    const game = mountWorker(canvas.current!, worker, {
      onError: (error) => setProblem((error as Error).message),
    });
    running.current = worker;
    return () => {
      game.stop();
      worker.terminate();
    };
  }, []);

  return (
    <>
      <div className="lead">
        <h1>23,040 pixels, one shape.</h1>
        <p>A worker paints a 160×144 framebuffer. The page only draws the newest finished scene.</p>
      </div>
      <div className="pair">
        <Panel title="Framebuffer" code="pixels(0, 0, 160, 144, image)" className="game">
          <div className="stage handheld">
            <canvas ref={canvas} aria-label="A flight over hills" />
            {problem && (
              <p role="alert">The flight has stopped ({problem}). Reload the page to try again.</p>
            )}
          </div>
          <div className="controls">
            <Keypad legend={LEGEND} />
          </div>
        </Panel>
        <Panel title="Worker" code="serveGame(game)" className="notes">
          <pre>{SOURCE}</pre>
          <p>
            <code>update</code> and <code>view</code> run off the main thread. Slow them down: the
            flight stutters, and the page keeps its pace.
          </p>
          <label>
            <input
              type="checkbox"
              onChange={({ target }) => running.current?.postMessage(target.checked ? 50 : 0)}
            />
            Make each tick take 50 ms
          </label>
          <p className="meter">
            <strong>{rate ?? '–'}</strong> frames a second on the page
          </p>
        </Panel>
      </div>
    </>
  );
}
