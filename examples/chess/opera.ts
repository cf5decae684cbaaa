import type { Position } from './view';

/** Paul Morphy against the Duke of Brunswick and Count Isouard, at the Paris opera in 1858. */
export const OPERA_GAME = `
1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6
9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6
15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0`;

/** The position before the queen sacrifice: White mates in two. */
export const PUZZLE: Position = {
  fen: '4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16',
  lastMove: { from: 'f6', to: 'd7' },
  hint: { from: 'b3', to: 'b8' },
};
