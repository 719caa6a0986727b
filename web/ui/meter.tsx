import type { ReactNode } from 'react';

interface MeterProps {
  share: number | null;
  tone?: 'bad' | 'plain';
  /** The figure that the bar stands for. */
  children: ReactNode;
}

export function Meter({ share, tone, children }: MeterProps): ReactNode {
  return (
    <span className="meter">
      <span className="meter-track" aria-hidden>
        <span data-tone={tone} style={{ width: `${100 * Math.min(1, share ?? 0)}%` }} />
      </span>
      <span className="meter-figure">{children}</span>
    </span>
  );
}
