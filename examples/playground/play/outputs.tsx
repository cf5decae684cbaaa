// One scene through three more interpreters.
import { memo, type CSSProperties } from 'react';
import { ascii, svg, type Interpreter, type Scene, type Viewport } from 'sceneprint';
import { Panel } from '../panel';

const rounded = (_key: string, value: unknown): unknown =>
  typeof value === 'number' ? Math.round(value * 100) / 100 : value;

/** An interpreter is any object with `render`. This one writes JSON, a shape to a line. */
const json: Interpreter<string> = {
  render: (scene) =>
    `[\n${scene.map((shape) => `  ${JSON.stringify(shape, rounded)}`).join(',\n')}\n]`,
};

export const Outputs = memo(function Outputs({ scene, cell }: { scene: Scene; cell: Viewport }) {
  const [backdrop] = scene;
  const glyphs = backdrop.tag === 'Rect' ? { [backdrop.color]: ' ' } : {};
  const characters = ascii({ cell, glyphs }).render(scene);
  const lines = characters.split('\n');
  const grid = { '--columns': Math.max(...lines.map((it) => it.length)), '--rows': lines.length };
  return (
    <>
      <Panel title="SVG" code="svg().render(scene)">
        {/* Safe as markup: the interpreter escapes all text. */}
        <div className="output vector" dangerouslySetInnerHTML={{ __html: svg().render(scene) }} />
      </Panel>
      <Panel title="ASCII" code="ascii({ cell, glyphs })" className="text">
        <div className="output characters">
          <pre style={grid as CSSProperties}>{characters}</pre>
        </div>
      </Panel>
      <Panel title="JSON" code={`${scene.length} shapes of plain data`} className="data">
        <pre className="output">{json.render(scene)}</pre>
      </Panel>
    </>
  );
});
