// Matter.js moves the dots. It follows the machine's World, and never changes it.
import Matter from 'matter-js';
import type { Point } from 'sceneprint';
import type { World } from './machine';
import { FIELD, type Dot } from './view';

const { Bodies, Body, Composite, Engine } = Matter;
const { width, height } = FIELD;

const STEP = 1000 / 120;
/** Thick enough that no dot passes through in a step. */
const WALL = 400;

export interface Physics {
  /** Catches up with a world. A new dot comes out at `origin`. */
  readonly follow: (world: World, origin?: Point) => void;
  /** Lets some milliseconds pass, and returns the dots. */
  readonly advance: (elapsed: number) => Dot[];
}

/** Dots shrink as they multiply, so that they never cover more than a third of the field. */
const radiusFor = (count: number): number =>
  Math.min(32, Math.sqrt((width * height) / (3 * Math.PI * count)));

function fling(body: Matter.Body, speed: number): void {
  const angle = Math.random() * 2 * Math.PI;
  Body.setVelocity(body, { x: Math.cos(angle) * speed, y: Math.sin(angle) * speed });
}

export function createPhysics(first: World): Physics {
  const engine = Engine.create({ gravity: { x: 0, y: 0 } });
  const wall = (x: number, y: number, w: number, h: number) =>
    Bodies.rectangle(x, y, w, h, { isStatic: true });
  Composite.add(engine.world, [
    ...[-WALL / 2, width + WALL / 2].map((x) => wall(x, height / 2, WALL, height + 2 * WALL)),
    ...[-WALL / 2, height + WALL / 2].map((y) => wall(width / 2, y, width + 2 * WALL, WALL)),
  ]);
  const bodies: Matter.Body[] = [];
  let world = first;
  let radius = radiusFor(first.dots.length);
  let owed = 0;

  function add({ x, y }: Point): Matter.Body {
    const body = Bodies.circle(x, y, radius, {
      restitution: 0.7,
      friction: 0.01,
      frictionAir: 0.025,
    });
    Composite.add(engine.world, body);
    bodies.push(body);
    return body;
  }

  first.dots.forEach((_, i) =>
    add({ x: ((i + 1) * width) / (first.dots.length + 1), y: height / 2 }),
  );

  return {
    follow: (next, origin = { x: width / 2, y: height / 2 }) => {
      const factor = radiusFor(next.dots.length) / radius;
      for (const body of bodies) Body.scale(body, factor, factor);
      radius *= factor;
      while (bodies.length < next.dots.length) fling(add(origin), 6);
      if (next.shakes !== world.shakes)
        for (const body of bodies) fling(body, 14 + Math.random() * 14);
      engine.gravity.x = next.tilt === null ? 0 : next.tilt === 'left' ? -1.5 : 1.5;
      world = next;
    },
    advance: (elapsed) => {
      for (owed = Math.min(owed + elapsed, 100); owed >= STEP; owed -= STEP)
        Engine.update(engine, STEP);
      return bodies.map(({ position: { x, y } }, i) => ({ x, y, r: radius, color: world.dots[i] }));
    },
  };
}
