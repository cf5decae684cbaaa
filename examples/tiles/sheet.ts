// A sheet of fifteen tiles, 16 px each. A sheet in a PNG file would come from `loadImage` instead.
import { sprite, type Box, type Image } from 'sceneprint';

export const TILE = 16;

/** The tiles, as they lie on the sheet. Roads and shores face up, and a map turns them as it needs. */
const NAMES = [
  ['grass', 'flowers', 'water', 'road', 'bridge'],
  ['bank', 'bay', 'cape', 'tree', 'pine'],
  ['mountain', 'house', 'tower', 'hero', 'chest'],
] as const;

export type TileName = (typeof NAMES)[number][number];

const PALETTE = {
  a: '#3576c0',
  b: '#3f8ad4',
  c: '#6fb9ec',
  d: '#1d4a3a',
  e: '#2f7a45',
  f: '#55a248',
  g: '#7cc255',
  h: '#a4da6c',
  i: '#8f93ab',
  j: '#666a87',
  k: '#2a2438',
  l: '#c3c7d6',
  m: '#5a3825',
  n: '#8f5a34',
  o: '#c68d52',
  p: '#f58f7c',
  q: '#9c2f3a',
  r: '#d9483f',
  s: '#ecd59a',
  t: '#cfae72',
  u: '#f6c29a',
  w: '#fdfbf0',
  y: '#ffd23f',
  '-': '#10203040',
};

const ROWS = [
  'ggggggggggggggggggggggggggggggggbbbbbbbbbbbbbbbb....ssssssss....................',
  'gggggggggghggggggggwggggggggggggbbbbbbbbbbbbbbbb...tsstssssst...................',
  'ggfgfgggggggggggggwywgggggghggggbbbccbbbbbbbbbbb...tsssssssst...nn......nn......',
  'gggfgggggggggggggggwggggggggggggbbcbbccbbbbbbbbb....ssssstts....oooooooooooooooo',
  'gggggggggggggggggggfgggggggpggggbbbbbbbbbbbbbbbb....ssssssss....nnmmmmmmnnmmmmmm',
  'ggggggghggggfgfgggggggggggpypgggbbbbbbbbbbbaaabb....ssstssss....nnooonoonnooonoo',
  'gggggggggggggfggggggggghgggpggggbbbbbbbbbbbbbbbb....ssssssss....onooonooonooonoo',
  'ghgggggggggggggggggggggggggfggggbbbbbbbbbbbbbbbb....ssssssss....onooonooonooonoo',
  'ggggggggggggggggghggggggggggggggbbbbbbbbbbbbbbbb....sssstsss....onooonooonooonoo',
  'ggggggfgggggggggggggggggggggggggbaabbbbbbbbbbbbb....ssssssss....onooonooonooonoo',
  'ggggggfgfgggghgggggggwggggggggggbbbbbbbbbbccbbbb.....ssssss.....nnooonoonnooonoo',
  'gggggggfggggggggggggwywgggggfgfgbbbbbbbbbcbbccbb......ssss......oooooooooooooooo',
  'gghggggggggggggggggggwgggggggfggbbbbbbbbbbbbbbbb................nnmmmmmmnnmmmmmm',
  'gggggggggggfgggggggggfggggggggggbbbbbbbbbbbbbbbb................mm------mm------',
  'ggggggggghggggggggggggggghggggggbbbbaaabbbbbbbbb................----------------',
  'ggggggggggggggggggggggggggggggggbbbbbbbbbbbbbbbb................................',
  'gggggggggggggggg..gggggggggggggg........ccwtssfg.....dddddd............dd.......',
  'ffffffffffffffff..ffffgggggggggg........ccwtsssf...ddeffffedd.........dfed......',
  'ssssfffsssssssss..sssfffgggggggg........cccwtsss..deffhhffffed........dfed......',
  'ssssssssssttssss..ssssssffgggggg.........ccwttss.deffhhhhffeeed......dffeed.....',
  'ttttssstttwwtttt..tttssssffggggg.........cccwwtt.dffhhhfffffeed.....dfhfeeed....',
  'wwwwtttwwwccwwww..wwwttsssffgggg..........ccccwwdeffffffhhfeeeed....ddfeeedd....',
  'ccccwwwccccccccc..cccwwttssffggg...........cccccdefhhfffffeeeeed....dffededd....',
  'cccccccccc..cccc..cccccwttssfggg.............cccdeffffeeffeefeed...dfhffeeeed...',
  '....ccc.............ccccwtsssfgg................deeffeeeeeeffeed..dfffefeeeeed..',
  '......................cccwtssfgg.................deeeeeffeeeeed...dddfeededddd..',
  '.......................ccwtssffg.................ddeedeeeeedeed...dffffeeeeedd..',
  '.......................cccwtssfg..................dddddeedddddd..dfhffefeeeeeed.',
  '........................ccwtssfg....................-ddmmdd--...dfffeeeeedeeeeed',
  '........................ccwtssfg...................---mnnm----...ddddddmmdddddd.',
  '...................................................--mnnnmm---.....---mnnm----..',
  '.....................................................-------.........-------....',
  '......kk..................kkk..........krrrr....................................',
  '.....kwwk..........kkkkkkkkikk.........krrp.........rrr.......w.................',
  '.....kwwlk........krpppppppiprk...kkk..kk..kkk.....rqkkkk....kwk................',
  '....kwwwllk......krrrrrrrrrrrrk...klkkkllkkkik.....qkwlllk...kwk................',
  '....kwlwljk......kqrrqrrqrrqrrqk..klllllllliik.....kwllllik..kwk...kkkkkkkkkk...',
  '...kllllijjk....krrrrrrrrrrrrrrk..kjjjjjjjjjjk.....kliiiiik..kwk..koyooooooyok..',
  '...klllliijkkk..krqrrqrrqrrqrrqk...klllllliik......klukuukk..kwk..knynnnnnnynk..',
  '..kllillijjkwlk.kqqqqqqqqqqqqqqk...kllkylliik......kiuuuuuk.kyyy..knynnnnnnynk..',
  '..klilllijkwwljk.kttttttttttttk....klikyllijk.....kkkkuuukkk.kn...kkkkkyykkkkk..',
  '.klllllijjklljjk.kwwwwwwwwwwwwk....klllllliik....kyyykrrrrllkuk...knynnyynnynk-.',
  '.kllllliijllijjk.kwmmmwwwmmmmwk-...kllilllijk-...kyaykrprrkkkk....knynnnnnnynk-.',
  'kllilllijjlliijk.kwmymwwwmnnmwk-...klllmmliik--..kyaykmmymk.......kmymmmmmmymk-.',
  'klillllliijlijjk.kwmmmwwwmnymwk-...kilmnnmiik--...kykrrrrrk.......kkkkkkkkkkkk-.',
  'kilillliijjiijjk.kssssssmmnnmsk-..klllmnnmiijk-....kkiikiik........------------.',
  '.-iii-iiijjjjj--.kkkkkkkkkkkkkk-..kkkkkkkkkkkk-...--kmmkmmk--...................',
  '..------------....--------------...------------....---------....................',
];

export const sheet: Image = { ...sprite(0, 0, ROWS, PALETTE).image, sampling: 'sharp' };

/** Where each tile lies on the sheet. */
export const boxes = Object.fromEntries(
  NAMES.flatMap((names, row) =>
    names.map((name, column) => [name, { x: column * TILE, y: row * TILE, w: TILE, h: TILE }]),
  ),
) as Readonly<Record<TileName, Box>>;
