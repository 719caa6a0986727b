import { type ReactNode, useState } from 'react';
import { Button } from './controls.js';
import { count } from './format.js';

interface FewProps<Item> {
  of: Item[];
  none: string;
  shown?: number;
  children(item: Item): ReactNode;
}

/** The first rows of a list that was read whole, and the rest on request. */
export function Few<Item>({ of: items, none, shown = 6, children }: FewProps<Item>): ReactNode {
  const [all, setAll] = useState(false);
  return (
    <>
      <ul className="rows">
        {items.length === 0 && <li className="muted">{none}</li>}
        {(all ? items : items.slice(0, shown)).map((item, i) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: these rows have no id and keep no state
          <li key={i}>{children(item)}</li>
        ))}
      </ul>
      {items.length > shown && (
        <div className="more">
          <Button look="quiet" onClick={() => setAll(!all)}>
            {all ? 'Show fewer' : `Show all ${count(items.length)}`}
          </Button>
        </div>
      )}
    </>
  );
}
