import { useEffect, useRef, useState } from 'react';
import { tween, type Scene } from 'sceneprint';

export const prefersStillness = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

const eased = (t: number): number => t * t * (3 - 2 * t);

/** A scene that follows `target`: whenever that changes, its keyed things slide there. */
export function useTween(target: Scene, duration: number): Scene {
  const [scene, setScene] = useState(target);
  /** A slide starts from what shows, so a second change does not make things jump. */
  const shown = useRef(target);

  useEffect(() => {
    const before = shown.current;
    if (before === target) return;
    const start = performance.now();
    let pending = requestAnimationFrame(function frame() {
      const t = prefersStillness() ? 1 : (performance.now() - start) / duration;
      shown.current = t < 1 ? tween(before, target, eased(t)) : target;
      setScene(shown.current);
      if (t < 1) pending = requestAnimationFrame(frame);
    });
    return () => cancelAnimationFrame(pending);
  }, [target, duration]);

  return scene;
}
