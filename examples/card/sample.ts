/** A finished game, but for its player's avatar. */
export const SAMPLE = {
  name: 'Señor 李 🐍 Campeón de las Tejas',
  caption: 'Reached 16384 in 7,412 moves, and beat 98% of this week’s players 🏆',
  tiles: [2, 0, 4, 0, 16, 8, 0, 2, 32, 64, 128, 256, 16384, 2048, 1024, 512],
};
