import { TriangleAlert } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { ExpandedMemory } from '../../domain/memory/memory.js';
import { compareWords } from '../../domain/text/merge-edits.js';
import { labelOf } from './labels.js';

/** What an editor edits, at one moment. */
export interface Version {
  /** By the names of the form's fields. */
  fields: Record<string, string>;
  /** Who wrote them, where that is known. */
  by?: string;
  /** What has happened to it other than an edit, as a sentence: "grace rejected this proposal." */
  event?: string;
  /** What sending the form does in spite of the change, as its button says it, if not to save over it. */
  goOn?: string;
  /** Nothing can be sent any more. The draft stays, to be copied. */
  final?: boolean;
}

/** Who last changed a memory. Its revisions name them as `role:user`. */
export function lastEditor({ revisions }: ExpandedMemory): string {
  const actor = revisions.at(-1)?.actor ?? 'Someone';
  return actor.replace(/^(?:reviewer|admin):/, '').replace(/^(?:agent|orchestrator):(.*)/, "$1's agent");
}

export const differing = (known: Version, now: Version): string[] =>
  Object.keys(now.fields).filter((name) => now.fields[name] !== known.fields[name]);

/** What someone else has done since the draft was begun. */
export function Conflict({ known, now }: { known: Version; now: Version }): ReactNode {
  const happened = now.event ?? `${now.by ?? 'Someone'} changed this while you were writing.`;
  return (
    <div className="conflict" role="alert">
      <div className="notice warn">
        <TriangleAlert />
        <p className="grow">{happened} Your draft is kept.</p>
      </div>
      {differing(known, now).map((name) => (
        <div key={name}>
          <p className="note">{labelOf(name)}, with their change</p>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
          <p className="difference" dir="auto" tabIndex={0}>
            <Difference before={known.fields[name] ?? ''} after={now.fields[name] ?? ''} />
          </p>
        </div>
      ))}
    </div>
  );
}

/** Words and spaces kept on each side of a change. */
const CONTEXT = 24;

function Difference({ before, after }: { before: string; after: string }): ReactNode {
  return compareWords(before, after).map(({ value, added, removed }, place) => {
    const long = !added && !removed && value.length > 3 * CONTEXT;
    const text = (long ? [...value.slice(0, CONTEXT), ' … ', ...value.slice(-CONTEXT)] : value).join('');
    const Mark = added ? 'ins' : removed ? 'del' : Fragment;
    // biome-ignore lint/suspicious/noArrayIndexKey: a part is known only by its place
    return <Mark key={place}>{text}</Mark>;
  });
}
