import { ChevronLeft, ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useSession } from '../server/queries.js';
import { NOTHING } from './format.js';

interface PageProps {
  title: string;
  lead?: ReactNode;
  back?: [path: string, name: string];
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, lead, back, actions, children }: PageProps): ReactNode {
  return (
    <div className="page">
      <title>{`${title} · Lessonloop`}</title>
      <div className="page-head">
        <div className="grow">
          {back && (
            <Link className="back" href={back[0]}>
              <ChevronLeft />
              {back[1]}
            </Link>
          )}
          <h1>{title}</h1>
          {lead && <div className="lead">{lead}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

interface CardProps {
  title: string;
  note?: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Card({ title, note, action, children }: CardProps): ReactNode {
  return (
    <section className="card">
      <div className="card-head">
        <h2>{title}</h2>
        <span className="note grow">{note}</span>
        {action}
      </div>
      {children}
    </section>
  );
}

interface StatProps {
  label: string;
  value: string | undefined;
  note: string | undefined;
}

export function Stat({ label, value = NOTHING, note }: StatProps): ReactNode {
  return (
    <div className="stat">
      <span className="muted">{label}</span>
      <strong>{value}</strong>
      <span className="note">{note}</span>
    </div>
  );
}

/** Names and values. Those with no value are left out. */
export function Facts({ of }: { of: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(of)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** A workflow's run in the Temporal UI, where the server knows of one. */
export function RunLink({
  workflowId,
  compact,
}: {
  workflowId: string | null;
  compact?: boolean;
}): ReactNode {
  const base = useSession().data?.temporalUrl;
  if (!base || !workflowId) return null;
  return (
    <a
      className={compact ? 'outward' : 'button'}
      href={`${base}/workflows/${encodeURIComponent(workflowId)}`}
      target="_blank"
      rel="noreferrer"
    >
      {compact ? 'Temporal' : 'Open in Temporal'}
      <ExternalLink />
    </a>
  );
}
