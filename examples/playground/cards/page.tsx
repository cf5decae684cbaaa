import type { Scene } from 'sceneprint';
import { SAMPLE } from '../../card/sample';
import { view as card } from '../../card/view';
import { view as board } from '../../chess/view';
import { Panel } from '../panel';
import { avatar, fonts } from './assets';
import { Editor } from './editor';
import { positionOf } from './position';

const LONGEST_NAME = 300;

function cardFor(name: string): Scene {
  if (name.trim() === '') throw new Error('Type a name.');
  if (name.length > LONGEST_NAME) throw new Error(`Type at most ${LONGEST_NAME} characters.`);
  return card({ ...SAMPLE, name: name.trim(), avatar }, fonts);
}

export default function CardsPage() {
  return (
    <>
      <div className="lead">
        <h1>Your artwork, your type.</h1>
        <p>
          Two examples that make pictures on a server. The same code draws them here as you type.
        </p>
      </div>
      <div className="pair cards">
        <Panel title="Chess" code="view({ fen, lastMove })">
          <Editor
            name="chess"
            label="Moves, or a FEN"
            example="1. e4 e5 2. Nf3 Nc6 3. Bb5"
            draw={(typed) => board(positionOf(typed))}
          />
        </Panel>
        <Panel title="Share card" code="view({ name, caption, tiles, avatar }, fonts)">
          <Editor
            name="card"
            label="A name, in Latin or Chinese letters or emoji"
            example={SAMPLE.name}
            draw={cardFor}
          />
        </Panel>
      </div>
    </>
  );
}
