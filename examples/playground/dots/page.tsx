import { useCallback, useEffect, useRef, useState, type MouseEvent } from 'react';
import type { Point } from 'sceneprint';
import { SceneCanvas } from 'sceneprint/react';
import { Panel } from '../panel';
import { perform, start } from './machine';
import { createPhysics } from './physics';
import { askForSensors, mustAskForSensors, watchSensors } from './sensors';
import { TRANSITIONS } from './transitions';
import { dotAt, SIZE, view } from './view';

export function DotsPage() {
  const [state, setState] = useState(() => start(TRANSITIONS, Math.floor(Math.random() * 2 ** 32)));
  const [physics] = useState(() => createPhysics(state.world));
  const [dots, setDots] = useState(() => physics.advance(0));
  const [sensors, setSensors] = useState<boolean>();
  const pressed = useRef<Point>(undefined);
  const gesture = useCallback(
    (name: string) => setState((old) => perform(TRANSITIONS, old, name)),
    [],
  );

  useEffect(() => physics.follow(state.world, pressed.current), [physics, state.world]);
  useEffect(() => watchSensors(gesture), [gesture]);
  useEffect(() => {
    let before: number | undefined;
    let pending = requestAnimationFrame(function frame(now) {
      pending = requestAnimationFrame(frame);
      setDots(physics.advance(now - (before ?? now)));
      before = now;
    });
    return () => cancelAnimationFrame(pending);
  }, [physics]);

  function press({ currentTarget, clientX, clientY }: MouseEvent): void {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const zoom = SIZE.width / width;
    pressed.current = { x: (clientX - left) * zoom, y: (clientY - top) * zoom };
    const dot = dotAt(dots, pressed.current);
    if (dot) gesture(`press ${dot.color}`);
  }

  return (
    <>
      <div className="lead">
        <h1>Do as it says.</h1>
        <p>A state machine gives the orders, Matter.js moves the dots, and a scene draws them.</p>
      </div>
      <div className="pair">
        <Panel title="Dots" code="<SceneCanvas scene={scene} />" className="game">
          <div className="paper">
            <SceneCanvas
              scene={view(state, dots)}
              onClick={press}
              role="img"
              aria-label={state.prompt}
            />
            {/* A screen reader reads this out. The key makes it read a repeated prompt again. */}
            <p role="status" className="unseen">
              <span key={state.steps}>{state.prompt}</span>
            </p>
          </div>
          <div className="controls gestures">
            {TRANSITIONS.filter(({ button }) => button).map(({ gesture: name, button }) => (
              <button
                key={name}
                className={name === state.asked ? 'primary' : ''}
                onClick={() => gesture(name)}
              >
                {button}
              </button>
            ))}
            {mustAskForSensors && sensors === undefined && (
              <button className="touch-only" onClick={() => askForSensors().then(setSensors)}>
                Use motion sensors
              </button>
            )}
            {sensors === false && (
              <p role="alert">The motion sensors were refused. Use the buttons.</p>
            )}
          </div>
        </Panel>
        <Panel title="Transitions" code="allowed(world)" className="notes">
          <p>
            Each has a precondition, a prompt and an effect. The next order is drawn from those that
            are allowed now.
          </p>
          <ul className="transitions">
            {TRANSITIONS.map(({ gesture: name, allowed, prompt }) => {
              const status =
                name === state.asked ? 'asked' : allowed(state.world) ? 'allowed' : 'blocked';
              return (
                <li key={name} className={status}>
                  {prompt(state.world)} <span>{status}</span>
                </li>
              );
            })}
          </ul>
          <p className="meter">
            <strong>{state.steps}</strong> followed, with {state.world.dots.length} dots in play
          </p>
        </Panel>
      </div>
    </>
  );
}
