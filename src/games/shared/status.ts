import type { Status } from '../game';

export const STATUSES: readonly Status[] = ['Playing', 'Paused', 'GameOver', 'Won'];

/** Pauses a game that is going on, or resumes it. A finished game stays finished. */
export function togglePause<State extends { readonly status: Status }>(state: State): State {
  if (state.status === 'Playing') return { ...state, status: 'Paused' };
  return state.status === 'Paused' ? { ...state, status: 'Playing' } : state;
}
