// A phone's motion sensors as gestures.

/** In m/s², without gravity. */
const SHAKE = 16;
/** The share of gravity that pulls sideways: a turn starts at 35° and is over below 15°. */
const [TURNED, LEVEL] = [0.57, 0.26];
/** One movement is one gesture: after it, the sensors are ignored for this many milliseconds. */
const REST = 700;

const radians = (degrees: number): number => (degrees * Math.PI) / 180;

type Permission = { readonly requestPermission?: () => Promise<string> };

const motion = window.DeviceMotionEvent as Permission | undefined;

/** Whether the browser gives no readings until it is asked, as Safari does. */
export const mustAskForSensors = motion?.requestPermission !== undefined;

/** Asks for the sensors, and says whether they were granted. It must be called from a tap. */
export const askForSensors = async (): Promise<boolean> =>
  (await motion?.requestPermission?.().catch(() => 'denied')) === 'granted';

/** The share of gravity that pulls to the right of the picture, whichever way up that is shown. */
function sidewaysPull({ beta, gamma }: DeviceOrientationEvent): number {
  const [pitch, roll, angle] = [beta, gamma, screen.orientation.angle].map((it) =>
    radians(it ?? 0),
  );
  const alongWidth = Math.cos(pitch) * Math.sin(roll);
  const alongHeight = Math.sin(pitch);
  return alongWidth * Math.cos(angle) + alongHeight * Math.sin(angle);
}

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
    const pull = sidewaysPull(event);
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
