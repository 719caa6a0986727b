import { Check, Copy, type LucideIcon, Search } from 'lucide-react';
import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  type SubmitEvent,
  useEffect,
  useRef,
  useState,
} from 'react';
import { SECOND } from '../../domain/time.js';
import { useKeys } from './keys.js';

interface ButtonProps extends Omit<ComponentProps<'button'>, 'onClick'> {
  look?: 'primary' | 'quiet' | 'danger';
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
  shortcut?: string;
  busy?: boolean;
  /** The button is busy until a promise that this returns has settled. */
  onClick?(): unknown;
}

/** A double click counts once. While busy it ignores clicks, but is not disabled, which would drop the focus. */
export function Button(props: ButtonProps): ReactNode {
  const { look, icon: Icon, label, shortcut, busy, onClick, children, ...rest } = props;
  const [working, setWorking] = useState(false);
  return (
    <button
      type="button"
      className={['button', look, !children && 'square'].filter(Boolean).join(' ')}
      aria-label={label}
      title={label}
      aria-keyshortcuts={shortcut}
      aria-disabled={busy || working}
      onClick={(event) => {
        if (busy || working || event.detail > 1) return event.preventDefault();
        const work = onClick?.();
        if (!(work instanceof Promise)) return;
        setWorking(true);
        work.finally(() => setWorking(false));
      }}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
      {shortcut && <kbd aria-hidden>{shortcut.toUpperCase()}</kbd>}
    </button>
  );
}

export function Field({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: string;
  children: ReactNode;
}): ReactNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: its child is the control
    <label className="field" data-label={label}>
      <span>
        {label} {hint && <span className="note">{hint}</span>}
      </span>
      {children}
    </label>
  );
}

function caretToEnd(area: HTMLTextAreaElement | null): void {
  area?.setSelectionRange(area.value.length, area.value.length);
}

/** The caret starts at the end of its text. Ctrl-Enter or Cmd-Enter sends its form. */
export function TextArea(props: ComponentProps<'textarea'>): ReactNode {
  const send = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
  };
  return <textarea dir="auto" onKeyDown={send} ref={caretToEnd} {...props} />;
}

/** A form's fields, by name and trimmed. */
export type Fields = (name: string) => string;

export function fieldsOf(form: HTMLFormElement): Fields {
  const data = new FormData(form);
  return (name) => String(data.get(name) ?? '').trim();
}

export function submitted(use: (field: Fields) => unknown): (event: SubmitEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault();
    use(fieldsOf(event.currentTarget));
  };
}

interface SelectProps {
  label: string;
  value: string | undefined;
  options: readonly (readonly [value: string, name: string])[];
  onChange(value: string): void;
}

export function Select({ label, value = '', options, onChange }: SelectProps): ReactNode {
  const known = options.some(([option]) => option === value);
  return (
    <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value)}>
      {[...options, ...(known ? [] : [[value, value]])].map(([option, name]) => (
        <option key={option} value={option}>
          {name}
        </option>
      ))}
    </select>
  );
}

const TYPING_PAUSE = SECOND / 4;

interface SearchProps {
  label: string;
  value: string | undefined;
  onChange(value: string): void;
}

export function SearchBox({ label, value = '', onChange }: SearchProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const pause = useRef(0);
  useKeys({ '/': () => input.current?.focus() });
  useEffect(() => () => clearTimeout(pause.current), []);
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = value;
  }, [value]);
  return (
    <span className="search">
      <Search />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={200}
        defaultValue={value}
        onChange={({ target }) => {
          clearTimeout(pause.current);
          pause.current = setTimeout(() => onChange(target.value.trim()), TYPING_PAUSE);
        }}
      />
      <kbd aria-hidden>/</kbd>
    </span>
  );
}

export function Command({ text }: { text: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(() => setCopied(false), 2 * SECOND);
  };
  return (
    <span className="command">
      <code>{text}</code>
      {isSecureContext && (
        <Button look="quiet" icon={copied ? Check : Copy} label={`Copy ${text}`} onClick={copy} />
      )}
    </span>
  );
}
