import { CircleAlert, TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { type List, type Read, retryFailed } from '../server/queries.js';
import { Button } from './controls.js';
import { explain } from './labels.js';

export function Loading(): ReactNode {
  return (
    <div className="loading" role="progressbar" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Problem({ error, retry }: { error: Error | null; retry?(): unknown }): ReactNode {
  if (!error) return null;
  return (
    <div className="notice bad" role="alert">
      <CircleAlert />
      <p className="grow">{explain(error)}</p>
      {retry && <Button onClick={retry}>Try again</Button>}
    </div>
  );
}

export function Warning({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="notice warn">
      <TriangleAlert />
      <p className="grow">{children}</p>
    </div>
  );
}

/** What was read stays in view when reading it again fails. */
export function Loaded<T>({ read, children }: { read: Read<T>; children(data: T): ReactNode }): ReactNode {
  return (
    <>
      <Problem error={read.error} retry={retryFailed} />
      {read.data === undefined ? !read.error && <Loading /> : children(read.data)}
    </>
  );
}

interface ListedProps<Item> {
  list: List<Item>;
  empty: ReactNode;
  children(items: Item[]): ReactNode;
}

export function Listed<Item>({ list, empty, children }: ListedProps<Item>): ReactNode {
  return (
    <>
      <Loaded read={list}>{(items) => (items.length > 0 ? children(items) : empty)}</Loaded>
      {list.more && (
        <div className="more">
          <Button look="quiet" busy={list.loadingMore} onClick={list.more}>
            Show more
          </Button>
        </div>
      )}
    </>
  );
}

/** Keeps a page that cannot be drawn, as after an upgrade of the server, from taking the menu with it. */
export class Safely extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error: new Error(`This could not be shown: ${error.message}`) };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? <Problem error={error} retry={() => location.reload()} /> : this.props.children;
  }
}
