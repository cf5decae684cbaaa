export const RENDER_HELP = `Usage: sceneprint render FILE [-o OUT] [flags]
       sceneprint render FILE... --out-dir FOLDER [flags]

Draws a Scene, a Battlesnake file, or a state or a replay of snake, blocks, pong
or maze. FILE may be - for standard input. Without -o it prints to the terminal.

Your own game
  --module MODULE      a JavaScript module that exports view(state), or a Game
                       as its default. FILE is then one JSON state, a log of
                       states as lines or as an array, or a replay
  --as KIND            log or state: what a FILE that is one array holds

Output
  -o, --out OUT        ends in .png, .jpg, .webp, .svg, .txt, .ansi, .gif
                       or .apng
  --out-dir FOLDER     one picture for each file, named after it
  --format FORMAT      png, jpeg, webp, svg, txt, ansi, gif, apng, animated-webp
                       or animated-svg; png by default for --out-dir
Size and look
  --width PX           the height follows from it, unless that is given too
  --height PX          with --width, the picture is fitted inside both
  --scale N            pixels to a scene unit, in place of a width or a height
  --background COLOUR  under the scene, and in the padding
  --crisp              snaps edges to whole pixels
  --font FILE          a TTF, OTF, WOFF or WOFF2 file for characters that the
                       shipped font lacks; may be repeated
  --quality N          of a JPEG, from 1 to 100; 85 by default
  --dither             smooths the gradients of a GIF
  --columns N          the width of txt and ansi, in characters
Turns
  --turn N             the turn of a still; the last by default
  --from N, --to N     the first and last turn of an animation
  --delay MS           for each turn; by default the game's own pace, or 100
  --tween MS           the time in which keyed things move to each turn
  --hold MS            extra time on the last turn; 1000 by default
  --loop N             times to play; 0, the default, is for ever
Battlesnake
  --theme THEME        dark or light; also for snake
  --scoreboard         adds names, lengths, health and causes of death
  --coordinates        numbers the rows and columns
  --game GAME          a number or an id, if the file holds several
  --y-axis WAY         up, or down for files from 2019

Examples
  sceneprint render log.jsonl --module view.mjs -o game.gif
  sceneprint render state.json -o state.png --width 256
  sceneprint render game.jsonl -o game.gif --scoreboard --from 100 --delay 80
  sceneprint render states/*.json --out-dir thumbs --width 128
  cat move.json | sceneprint render -
`;

export const PLAY_HELP = `Usage: sceneprint play snake|blocks|pong|maze [flags]
       sceneprint play --module MODULE [flags]

Plays a game in the terminal. Its keys are shown under it. Escape and Ctrl+C
quit, and so does Q, unless the game has a use for it, as pong has.

  --module MODULE      your own game: a module that exports a Game as default
  --seed N             the same seed gives the same game; random by default
  --record FILE        saves a replay, which render can draw
  --computer           pong: the computer plays the right paddle
  --maze FILE          maze: your own, as rows of text

Examples
  sceneprint play snake --seed 42 --record game.json
  sceneprint play pong --computer
  sceneprint play --module game.mjs --record game.json
`;

export const HELP = `sceneprint makes pictures of game states.

${RENDER_HELP}
${PLAY_HELP}
-h, --help shows this text, and -v, --version the version.
The exit status is 1 for bad input and 2 for bad usage.
`;
