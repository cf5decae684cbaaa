// What a thread of the pool draws. It owns the views, the fonts and the artwork, so a job is only a
// small state: passing whole scenes between threads would take longer than drawing them.
import { SceneprintError, type Board, type Scene, type SizeOptions } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import { parseGames, view as battlesnakeView } from 'sceneprint/battlesnake';
import { jpeg } from 'sceneprint/jpeg';
import { png, thumbnail } from 'sceneprint/png';
import { webp } from 'sceneprint/webp';
import { avatar, fonts } from '../card/assets';
import { view as shareCard } from '../card/view';
import { card as seedCard } from './card';

export type Subject =
  | { readonly kind: 'battlesnake'; readonly file: string }
  | { readonly kind: 'seed'; readonly seed: number }
  | {
      readonly kind: '2048';
      readonly name: string;
      readonly caption: string;
      readonly tiles: number[];
    };

export type Job = { readonly size: SizeOptions } & (
  | { readonly format: 'png' | 'jpg' | 'webp'; readonly subject: Subject }
  | { readonly format: 'png'; readonly board: Board }
  | { readonly format: 'gif'; readonly file: string }
);

/** An error loses its `code` between threads, so a refusal travels as data. */
export type Outcome =
  { readonly bytes: Uint8Array } | { readonly code: string; readonly message: string };

const STILLS = { png, jpg: jpeg, webp };

function sceneOf(subject: Subject): Scene {
  switch (subject.kind) {
    case 'battlesnake':
      return battlesnakeView(parseGames(subject.file)[0].frames.at(-1)!);
    case 'seed':
      return seedCard(subject.seed);
    case '2048':
      return shareCard({ ...subject, avatar }, fonts);
  }
}

function* turnsOf(file: string): Generator<Scene> {
  for (const frame of parseGames(file)[0].frames) yield battlesnakeView(frame);
}

export default function draw(job: Job): Outcome {
  try {
    if (job.format === 'gif') return { bytes: gif(job.size).render(turnsOf(job.file)) };
    // `thumbnail` checks the board.
    if ('board' in job) return { bytes: thumbnail(job.board, job.size) };
    return { bytes: STILLS[job.format](job.size).render(sceneOf(job.subject)) };
  } catch (error) {
    if (!(error instanceof SceneprintError)) throw error;
    return { code: error.code, message: error.message };
  }
}
