import { useState } from 'react';
import { save } from './files';

interface DownloadProps {
  /** What the button offers, such as `PNG`. */
  readonly kind: string;
  readonly name: string;
  readonly make: () => Blob | Promise<Blob>;
}

/** A button that makes a file and saves it, or says why it could not. */
export function Download({ kind, name, make }: DownloadProps) {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();

  async function download(): Promise<void> {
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
      <button disabled={busy} onClick={download}>
        {busy ? `Making ${kind}…` : `Download ${kind}`}
      </button>
      {problem && <p role="alert">{problem}</p>}
    </>
  );
}
