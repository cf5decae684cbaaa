// A phone's motion sensors as gestures.

/** In m/s², without gravity. */
const SHAKE = 16;
/** The share of gravity that pulls sideways: a turn starts at 35° and is over below 15°. */
const [TURNED, LEVEL] = [0.57, 0.26];
/** One movement is one gesture: after it, the sensors are ignored for this many milliseconds. */
const REST = 700;

const radians = (degrees: number): number => (degrees * Math.PI) / 180;

type Permission = { readonly requestPermission?: () => Promise<string> };

/** Safari gives no readings until this is called from a tap. Elsewhere it is undefined. */
export const askForSensors = (
  window.DeviceMotionEvent as Permission | undefined
)?.requestPermission?.bind(window.DeviceMotionEvent);

/** Reports shakes and turns, until the function returned is called. */
export function watchSensors(onGesture: (gesture: string) => void): () => void {
  let restUntil = 0;
  let turned: string | undefined;

  function report(gesture: string, { timeStamp }: Event): boolean {
    if (timeStamp < restUntil) return false;
    restUntil = timeStamp + REST;
    onGesture(gesture);
    return true;
  }

  function onMotion(event: DeviceMotionEvent): void {
    const { x, y, z } = event.acceleration ?? {};
    if (Math.hypot(x ?? 0, y ?? 0, z ?? 0) > SHAKE) report('shake', event);
  }

  function onOrientation(event: DeviceOrientationEvent): void {
    // Gravity along the device's width. Unlike gamma alone, it is steady when the device is upright.
    const pull = Math.cos(radians(event.beta ?? 0)) * Math.sin(radians(event.gamma ?? 0));
    const gesture = pull < 0 ? 'turn left' : 'turn right';
    if (Math.abs(pull) < LEVEL) turned = undefined;
    else if (Math.abs(pull) > TURNED && gesture !== turned && report(gesture, event))
      turned = gesture;
  }

  const watching = new AbortController();
  addEventListener('devicemotion', onMotion, { signal: watching.signal });
  addEventListener('deviceorientation', onOrientation, { signal: watching.signal });
  return () => watching.abort();
}
