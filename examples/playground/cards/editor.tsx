import { useId, useState } from 'react';
import type { Scene } from 'sceneprint';
import { SceneCanvas } from 'sceneprint/react';
import { Download } from '../download/button';
import { pictureFile } from '../download/files';

interface EditorProps {
  /** What the picture is, such as `chess`. It names the downloaded file. */
  readonly name: string;
  readonly label: string;
  readonly example: string;
  /** Draws what was typed, or throws an error that says what is wrong with it. */
  readonly draw: (typed: string) => Scene;
}

/** A field, and a picture of what is typed in it. On bad input the last good picture stays. */
export function Editor({ name, label, example, draw }: EditorProps) {
  const [scene, setScene] = useState(() => draw(example));
  const [problem, setProblem] = useState('');
  const id = useId();

  function redraw(typed: string): void {
    try {
      setScene(draw(typed));
      setProblem('');
    } catch (error) {
      setProblem((error as Error).message);
    }
  }

  return (
    <>
      <div className="field">
        <label htmlFor={id}>{label}</label>
        <input
          id={id}
          defaultValue={example}
          onChange={({ target }) => redraw(target.value)}
          aria-invalid={problem !== ''}
          autoCapitalize="off"
          autoComplete="off"
          spellCheck={false}
        />
        <p role="alert">{problem}</p>
      </div>
      <div className="stage">
        <SceneCanvas
          scene={scene}
          background="#0d1117"
          role="img"
          aria-label={`The ${name} picture`}
        />
      </div>
      <div className="downloads">
        <Download kind="PNG" name={`${name}.png`} make={() => pictureFile({ scene })} />
      </div>
    </>
  );
}
