import { SceneprintError } from 'sceneprint';

/** The SceneprintError that `act` throws, as `CODE message`. Any other outcome fails the test. */
export function refusal(act: () => unknown): string {
  try {
    act();
  } catch (error) {
    if (error instanceof SceneprintError) return `${error.code} ${error.message}`;
    throw error;
  }
  throw new Error('Expected a SceneprintError, but nothing was thrown.');
}
