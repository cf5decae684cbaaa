// A leaderboard of any number of players, from the parts of the rank card.
import { column, panel, row, type Scene } from 'sceneprint';
import type { Player, Theme } from './players';
import { bar, line, overPhoto, portrait } from './view';

export function leaderboard(players: readonly Player[], theme: Theme): Scene {
  const entries = players.map((player) => {
    const level = line(theme, `Level ${player.level}`, 24, 'lavender', 160);
    const heading = row([line(theme, player.name, 34), level], { width: 680 });
    const details = column([heading, bar(player, 680, 12)], { gap: 8 });
    const rank = line(theme, `#${player.rank}`, 40, 'gold', 90);
    return row([rank, row([portrait(player.avatar, 35, 3), details], { gap: 28 })], { width: 880 });
  });
  const board = column([line(theme, '🏆 Top players', 52), ...entries], { gap: 28 });
  const withMargin = panel(board, 'transparent', { padding: { x: 160, y: 120 } });
  return overPhoto(theme, board, withMargin.box);
}
