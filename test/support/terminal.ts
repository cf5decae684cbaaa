import xterm from '@xterm/headless';

const hex = (rgb: number) => `#${rgb.toString(16).padStart(6, '0')}`;

/** A real terminal emulator, and ways to read what it shows. `null` is its own colour. */
export function emulator(columns: number, rows: number) {
  const terminal = new xterm.Terminal({
    cols: columns,
    rows,
    convertEol: true,
    allowProposedApi: true,
  });
  const line = (row: number) => terminal.buffer.active.getLine(row)!;
  const cell = (column: number, row: number) => {
    const it = line(row).getCell(column)!;
    return {
      text: it.getChars(),
      ink: it.isFgDefault() ? null : hex(it.getFgColor()),
      paper: it.isBgDefault() ? null : hex(it.getBgColor()),
    };
  };
  return {
    terminal,
    cell,
    write: (data: string | Uint8Array) => new Promise<void>((done) => terminal.write(data, done)),
    lines: () => Array.from({ length: terminal.rows }, (_, i) => line(i).translateToString(true)),
    /** The colour of half a cell: there are two rows of these to a row of characters. */
    pixel: (x: number, y: number) => {
      const { text, ink, paper } = cell(x, Math.floor(y / 2));
      return text === (y % 2 ? '▄' : '▀') ? ink : paper;
    },
  };
}
