import type { Scene } from 'sceneprint';
import { Download } from './button';
import { pictureFile } from './files';

const FORMATS = [
  { kind: 'PNG', format: 'png', ending: 'png' },
  { kind: 'JPEG', format: 'jpeg', ending: 'jpg' },
  { kind: 'WebP', format: 'webp', ending: 'webp' },
] as const;

interface StillsProps {
  /** The name of the file, without its ending. */
  readonly name: string;
  /** Without one, nothing is offered. */
  readonly scene: Scene | undefined;
}

/** A button for each format of a still picture. */
export const Stills = ({ name, scene }: StillsProps) =>
  FORMATS.map(({ kind, format, ending }) => (
    <Download
      key={kind}
      kind={kind}
      name={`${name}.${ending}`}
      disabled={!scene}
      make={() => pictureFile({ format, scene: scene! })}
    />
  ));
