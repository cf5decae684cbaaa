import { useEffect, useState } from 'react';
import { SceneCanvas } from 'sceneprint/react';
import { Stills } from '../download/stills';
import { Panel } from '../panel';
import { drawCard, type Card } from './draw-card';
import { Field, useKeptText } from './field';

const EXAMPLE = 'Michał 🎲';
const NAMES = {
  Arabic: 'ليلى',
  Chinese: '小龙 🐉',
  Greek: 'Ελένη 🌊',
  Korean: '하늘 ✨',
  Turkish: 'Çağrı',
  Ukrainian: 'Євгенія',
  Vietnamese: 'Phượng',
};

/** What came of the text `typed`. After a problem, `card` is the last good one. */
interface Outcome {
  readonly typed?: string;
  readonly card?: Card | undefined;
  readonly problem?: string;
}

/** Each character is named by its code too, since the browser may have no font for it either. */
function remarkOn(missing: readonly string[]): string | undefined {
  if (missing.length === 0) return undefined;
  const code = (it: string) => it.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
  const named = missing.slice(0, 3).map((it) => `\u2068${it}\u2069 (U+${code(it)})`);
  const more = missing.length > 3 ? ` and ${missing.length - 3} more` : '';
  return `Drawn as a box, since no font here has it: ${named.join(', ')}${more}.`;
}

export function RankPanel() {
  const [typed, setTyped] = useKeptText('name', EXAMPLE);
  const [outcome, setOutcome] = useState<Outcome>({});

  useEffect(() => {
    // A font may come only after the next letter has been typed.
    let current = true;
    drawCard(typed).then(
      (card) => current && setOutcome({ typed, card }),
      ({ message }: Error) =>
        current && setOutcome(({ card }) => ({ typed, card, problem: message })),
    );
    return () => {
      current = false;
    };
  }, [typed]);

  const { card, problem } = outcome;
  const waiting = outcome.typed !== typed;
  const ready = waiting || problem ? undefined : card;
  return (
    <Panel title="Rank card" code="view(player, { font, photo })">
      <Field
        label="A name"
        value={typed}
        onChange={setTyped}
        problem={problem}
        remark={card && remarkOn(card.missing)}
      />
      <div className="names" role="group" aria-label="Names to try">
        {Object.entries(NAMES).map(([language, name]) => (
          <button key={language} onClick={() => setTyped(name)}>
            {language}
          </button>
        ))}
      </div>
      <div className={ready ? 'stage card' : 'stage card stale'} aria-busy={waiting}>
        {card && (
          <SceneCanvas scene={card.scene} background="#0d1117" role="img" aria-label="The card" />
        )}
      </div>
      <div className="downloads">
        <Stills name="card" scene={ready?.scene} />
      </div>
    </Panel>
  );
}
