import type { ReactNode } from 'react';

interface PanelProps {
  readonly title: string;
  /** The call that makes what the panel shows. */
  readonly code: string;
  readonly className?: string;
  readonly children: ReactNode;
}

export const Panel = ({ title, code, className = '', children }: PanelProps) => (
  <section className={`panel ${className}`} aria-label={title}>
    <header>
      <h2>{title}</h2>
      <code>{code}</code>
    </header>
    {children}
  </section>
);
