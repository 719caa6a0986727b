// Stored text reaches the page as text nodes only. Nothing in it becomes a link, an image or markup.
import { Fragment, type ReactNode } from 'react';
import { differingWords } from '../../domain/language/differing-words.js';
import type { Memory } from '../../domain/memory/memory.js';
import { projectScope } from '../../domain/scopes.js';
import { when, words } from './format.js';

/** `split` with one group gives plain and matched parts in turn. */
function alternating(text: string, pattern: RegExp, matched: (part: string) => ReactNode): ReactNode {
  return text.split(pattern).map((part, i) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: a part is known only by its place
    <Fragment key={i}>{i % 2 === 1 ? matched(part) : part}</Fragment>
  ));
}

const withCode = (text: string): ReactNode =>
  alternating(text, /(?<!`)`([^`\n]+)`(?!`)/, (part) => <code>{part}</code>);

/** Sets what stands between backticks as code. */
export function Text({ children }: { children: string }): ReactNode {
  return <bdi className="text">{withCode(children)}</bdi>;
}

/** A summary that Lessonloop wrote: a heading, then points that each start with a name in bold. */
export function Summary({ text }: { text: string }): ReactNode {
  const points = [...text.matchAll(/^- \*\*(.+?):\*\* (.*)$/gm)];
  const rest = text.replace(/^# .*\n|^- \*\*.+?:\*\* .*$/gm, '').trim();
  return (
    <>
      <dl className="facts">
        {points.map(([line, name, said = '']) => (
          <div key={line}>
            <dt>{name}</dt>
            <dd>
              <Text>{said}</Text>
            </dd>
          </div>
        ))}
      </dl>
      {rest && (
        <p className="card-foot note">
          <Text>{rest}</Text>
        </p>
      )}
    </>
  );
}

/** Marks where the text differs from `other`. */
export function Unlike({ other, children }: { other: string; children: string }): ReactNode {
  const [stretches] = differingWords(children, other);
  return (
    <bdi className="text">
      {stretches.map(({ text, differs }, i) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a stretch is known only by its place
        <Fragment key={i}>{differs ? <mark>{text}</mark> : text}</Fragment>
      ))}
    </bdi>
  );
}

export function Time({ at }: { at: string | null }): ReactNode {
  if (!at) return <span className="muted">never</span>;
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {when(at)}
    </time>
  );
}

type Tone = 'good' | 'warn' | 'bad' | 'accent';

const TONES: Record<Tone, string[]> = {
  good: ['proven', 'enforced', 'succeeded', 'passed', 'approved', 'used-successfully', 'better', 'reachable'],
  warn: [
    'trial',
    'needs-human',
    'paused',
    'current',
    'overridden',
    'corrected',
    'near-duplicate',
    'may contradict',
  ],
  bad: ['failed', 'contested', 'contributed-to-failure', 'worse', 'contradicts', 'unreachable', 'forgotten'],
  accent: ['running', 'queued', 'pending'],
};

export function Badge({ children: status }: { children: string }): ReactNode {
  const [tone = ''] = Object.entries(TONES).find(([, statuses]) => statuses.includes(status)) ?? [];
  return <span className={`badge ${tone}`}>{words(status)}</span>;
}

export function Standing({ of }: { of: Pick<Memory, 'status' | 'contested'> }): ReactNode {
  return (
    <span className="badges">
      <Badge>{of.status}</Badge>
      {of.contested && <Badge>contested</Badge>}
    </span>
  );
}

export function Tags({ of }: { of: string[] }): ReactNode {
  return (
    <span className="tags">
      {[...new Set(of)].map((tag) => (
        <span key={tag} className="tag">
          {tag}
        </span>
      ))}
    </span>
  );
}

/** Where a rule or a proposal applies, if not everywhere. */
export function Limits({ of: { project, paths } }: { of: Pick<Memory, 'project' | 'paths'> }): ReactNode {
  const limits = [...(project ? [projectScope(project)] : []), ...paths];
  if (limits.length === 0) return null;
  return (
    <span className="row muted">
      Only for <Tags of={limits} />
    </span>
  );
}

/** A memory in a line or two. The longer kinds go by their title. */
export function gistOf({ kind, title, text, key }: Pick<Memory, 'kind' | 'title' | 'text' | 'key'>): string {
  if (kind === 'procedure' || kind === 'summary') return title || '(forgotten)';
  return kind === 'fact' && key && !text.includes(key) ? `${key}: ${text}` : text || '(forgotten)';
}
