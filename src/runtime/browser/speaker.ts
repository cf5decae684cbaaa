import type { Beep } from '../../games/game';
import { listen, undoAll, type Undo } from './dom';

const VOLUME = 0.06;
/** Seconds over which a tone fades out, so that its end does not click. */
const FADE = 0.005;
/** A beep that has waited this many milliseconds for the sound to start is dropped. */
const MAX_LATENCY = 250;

export interface Speaker {
  readonly beep: (beep: Beep) => void;
  /** Ends all sound and closes the AudioContext. The next beep opens a new one. */
  readonly silence: () => void;
}

function tone(audio: AudioContext, { frequency, duration }: Beep): void {
  const oscillator = new OscillatorNode(audio, { type: 'square', frequency });
  const volume = new GainNode(audio, { gain: VOLUME });
  const end = audio.currentTime + duration / 1000;
  volume.gain.setValueAtTime(VOLUME, end).linearRampToValueAtTime(0, end + FADE);
  oscillator.connect(volume).connect(audio.destination);
  oscillator.start();
  oscillator.stop(end + FADE);
}

/** Plays beeps through Web Audio. Those that come before the browser allows sound are dropped. */
export function speaker(view: Window): Speaker {
  let device: { readonly audio: AudioContext; readonly close: Undo } | undefined;

  function open(): NonNullable<typeof device> {
    const audio = new AudioContext();
    // Safari starts sound only from within a gesture.
    const wake = (): void => void audio.resume().catch(() => {});
    const gestures = ['keydown', 'pointerup'].map((type) => listen(view, type, wake, true));
    return { audio, close: undoAll(...gestures, () => void audio.close()) };
  }

  return {
    beep: (beep) => {
      if (view.navigator.userActivation?.hasBeenActive === false) return;
      device ??= open();
      const { audio } = device;
      if (audio.state === 'running') return tone(audio, beep);
      const requestedAt = performance.now();
      const playIfRecent = (): void => {
        if (device?.audio === audio && performance.now() - requestedAt < MAX_LATENCY)
          tone(audio, beep);
      };
      audio.resume().then(playIfRecent, () => {});
    },
    silence: () => {
      device?.close();
      device = undefined;
    },
  };
}
