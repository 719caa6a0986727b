import { existsSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { Option } from 'commander';
import { citeLines, linesAt, placeOf } from './citations.js';
import { type Checkout, checkoutAt } from './identity.js';

export function currentCheckout(project?: string): Checkout {
  const checkout = checkoutAt(process.cwd());
  return { ...checkout, project: project ?? checkout.project };
}

export function projectOption(): Option {
  return new Option('-p, --project <id>').default(currentCheckout().project, "this checkout's");
}

/** The project that the user is in. A folder that is no checkout is in none, unless one is named for it. */
export function surroundingProject(): string | undefined {
  const { project, inRepository } = currentCheckout();
  return inRepository || process.env.LESSONLOOP_PROJECT ? project : undefined;
}

/** A reference as typed. One to lines of the checkout gets their hash, and their path from its top. */
export function citationFor(reference: string): unknown {
  const { root } = currentCheckout();
  const { path: typed, line, count } = placeOf(reference);
  const file = [resolve(typed), resolve(root, typed)].find(existsSync);
  const path = file && relative(root, file).replaceAll(sep, '/');
  const lines = path && linesAt(root, path);
  if (!path || !lines) return reference;
  if (line === undefined) return { type: 'file', ref: path };
  if (
    line < 1 ||
    !lines
      .slice(line - 1, line - 1 + count)
      .join('')
      .trim()
  )
    throw new Error(`There is no text at ${reference} to cite.`);
  return citeLines(path, lines, line, count);
}
