import { useId, useState, type ChangeEvent } from 'react';

/** Text that lasts as long as the tab does: through other pages, Back, Forward and a reload. */
export function useKeptText(key: string, example: string): [string, (typed: string) => void] {
  const [typed, setTyped] = useState(() => unlessBlocked(() => sessionStorage.getItem(key)));
  function keep(text: string): void {
    setTyped(text);
    unlessBlocked(() => sessionStorage.setItem(key, text));
  }
  return [typed ?? example, keep];
}

/** A browser that is set to block cookies throws at any use of its storage. */
function unlessBlocked<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

interface FieldProps {
  readonly label: string;
  readonly value: string;
  readonly onChange: (typed: string) => void;
  /** Why the value cannot be drawn. */
  readonly problem: string | undefined;
  /** What to say of a value that can. */
  readonly remark?: string | undefined;
  readonly rows?: number;
}

export function Field({ label, value, onChange, problem, remark, rows }: FieldProps) {
  const id = useId();
  const attributes = {
    id,
    value,
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      onChange(target.value),
    'aria-invalid': problem !== undefined,
    'aria-describedby': `${id}-message`,
    dir: 'auto',
    autoCapitalize: 'off',
    autoComplete: 'off',
    spellCheck: false,
  };
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {rows ? <textarea rows={rows} {...attributes} /> : <input {...attributes} />}
      <p role="alert" id={`${id}-message`}>
        {problem ?? remark}
      </p>
    </div>
  );
}
