// One scene through three more interpreters.
import { memo, type CSSProperties, type KeyboardEvent } from 'react';
import { ascii, svg, type Interpreter, type Scene, type Viewport } from 'sceneprint';
import { Panel } from '../panel';

const rounded = (_key: string, value: unknown): unknown =>
  typeof value === 'number' ? Math.round(value * 100) / 100 : value;

/** An interpreter is any object with `render`. This one writes JSON, a node to a line. */
const json: Interpreter<string> = {
  render: (scene) =>
    `[\n${scene.map((node) => `  ${JSON.stringify(node, rounded)}`).join(',\n')}\n]`,
};

/** A panel that has the focus scrolls by these keys, so they must not reach the game. */
function keepScrollKeys(event: KeyboardEvent): void {
  if (/^(Arrow|Page|Home$|End$| $)/.test(event.key)) event.stopPropagation();
}

const SCROLLABLE = { tabIndex: 0, onKeyDown: keepScrollKeys };

export const Outputs = memo(function Outputs({ scene, cell }: { scene: Scene; cell: Viewport }) {
  const [backdrop] = scene;
  const glyphs = backdrop.tag === 'Rect' ? { [backdrop.color]: ' ' } : {};
  const characters = ascii({ cell, glyphs }).render(scene);
  const lines = characters.split('\n');
  const grid = {
    '--columns': Math.max(...lines.map((it) => it.length)),
    '--rows': lines.length,
    '--cell-ratio': cell.height / cell.width,
  };
  return (
    <>
      <Panel title="SVG" code="svg().render(scene)">
        {/* Safe as markup: the interpreter escapes all text. */}
        <div className="output vector" dangerouslySetInnerHTML={{ __html: svg().render(scene) }} />
      </Panel>
      <Panel title="ASCII" code="ascii({ cell, glyphs })" className="text">
        <div className="output characters" {...SCROLLABLE}>
          <pre style={grid as CSSProperties}>{characters}</pre>
        </div>
      </Panel>
      <Panel title="JSON" code={`${scene.length} nodes of plain data`} className="data">
        <pre className="output" {...SCROLLABLE}>
          {json.render(scene)}
        </pre>
      </Panel>
    </>
  );
});
