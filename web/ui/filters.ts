import { useSearchParams } from 'wouter';

type Filters = Record<string, string | undefined>;

/** A page's filters live in its address, so that a view can be shared and Back returns to it. */
export function useFilters(): [Filters, (change: Filters) => void] {
  const [params, setParams] = useSearchParams();
  const set = (change: Filters): void => {
    const entries = Object.entries({
      ...Object.fromEntries(new URLSearchParams(location.search)),
      ...change,
    });
    setParams(
      entries.flatMap(([name, value]): [string, string][] => (value ? [[name, value]] : [])),
      { replace: true },
    );
  };
  return [Object.fromEntries([...params].filter(([, value]) => value)), set];
}

export function oneOf<T extends string>(options: readonly T[], value: string | undefined): T | undefined {
  return options.find((option) => option === value);
}

/** The options of a filter that may be off. */
export function anyOr(
  any: string,
  values: readonly string[],
  name = (value: string) => value,
): [string, string][] {
  return [['', any], ...values.map((value): [string, string] => [value, name(value)])];
}
