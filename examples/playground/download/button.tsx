import { useState, type MouseEvent } from 'react';
import { save } from './files';

interface DownloadProps {
  /** What the button offers, such as `PNG`. */
  readonly kind: string;
  readonly name: string;
  readonly make: () => Blob | Promise<Blob>;
  readonly disabled?: boolean;
}

/** A button that makes a file and saves it, or says why it could not. */
export function Download({ kind, name, make, disabled = false }: DownloadProps) {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();

  async function download({ detail: clicks }: MouseEvent): Promise<void> {
    // A quick file is saved before the second click of a double click comes.
    if (busy || clicks > 1) return;
    setBusy(true);
    setProblem(undefined);
    try {
      save(name, await make());
    } catch (error) {
      setProblem(`The ${kind} could not be made: ${(error as Error).message}`);
    }
    setBusy(false);
  }

  return (
    <>
      <button
        disabled={disabled}
        // A busy button is not `disabled`, because that would take the focus from it.
        aria-disabled={busy || undefined}
        onClick={download}
        // Enter, held down, would click again and again.
        onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
      >
        {busy ? `Making ${kind}…` : `Download ${kind}`}
      </button>
      {problem && <p role="alert">{problem}</p>}
    </>
  );
}
