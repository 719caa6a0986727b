import { tally } from '../tally.js';
import { CaseFinder, firstMatch } from './cases.js';
import { outlineOf, shapeOf, WILDCARD } from './shape.js';
import { VarietyFinder } from './variety.js';
import type { Counts, Merges } from './words.js';

/** These bound the miner's memory, whatever it reads. */
const MOST_OUTLINES = 5_000;
const MOST_TEMPLATES = 10_000;

/** Messages of one shape. Groups join as the miner learns that their shapes differ only in a value. */
export interface Group {
  template: string;
  count: number;
  joined?: Group;
}

/** The group that this one has become part of. */
export function rootOf(group: Group): Group {
  let root = group;
  while (root.joined) root = root.joined;
  return root;
}

/** Groups a stream of messages into templates. It has no settings, and knows no system's format. */
export class TemplateMiner {
  readonly #byOutline = new Map<string, Group>();
  readonly #byTemplate = new Map<string, Group>();
  #unsettled = 0;

  add(message: string): Group {
    const outline = outlineOf(message);
    let group = this.#byOutline.get(outline);
    if (!group) {
      if (this.#byOutline.size === MOST_OUTLINES) this.#byOutline.clear();
      group = this.groupOf(shapeOf(outline));
      this.#byOutline.set(outline, group);
    }
    rootOf(group).count += 1;
    return group;
  }

  /** The group of a shape, or of a template that was mined earlier. It grows by `count` messages. */
  groupOf(shape: string, count = 0): Group {
    const group = this.#find(shape);
    group.count += count;
    return group;
  }

  #find(shape: string): Group {
    if (this.#unsettled >= MOST_TEMPLATES / 2) this.settle();
    const known = this.#byTemplate.get(shape);
    if (known) return known;
    // Text with no structure, such as prose, would otherwise grow a template for each line.
    if (this.#byTemplate.size - this.#unsettled >= MOST_TEMPLATES) return this.#open(WILDCARD);
    this.#unsettled += 1;
    return this.#open(shape);
  }

  /** Joins the groups that belong together, and gives them all, largest first. */
  settle(): Group[] {
    const counts = new Map([...this.#byTemplate].map(([template, { count }]) => [template, count]));
    const moves = [...templateMerges(counts)].filter(([from, to]) => from !== to);
    for (const [from, to] of moves) {
      const group = this.#byTemplate.get(from);
      if (!group) continue;
      group.joined = this.#open(to);
      group.joined.count += group.count;
      this.#byTemplate.delete(from);
    }
    this.#unsettled = 0;
    return [...this.#byTemplate.values()].sort((a, b) => b.count - a.count);
  }

  #open(template: string): Group {
    const group = this.#byTemplate.get(template) ?? { template, count: 0 };
    this.#byTemplate.set(template, group);
    return group;
  }
}

/**
 * Gives the template of each of these shapes, and of each template that was stored earlier. A stored one may stem from
 * other lines or other rules, so one that no line joins goes with the commonest shape that it matches.
 */
export function templatesOf(shapes: string[], stored: string[]): (shape: string) => string {
  const miner = new TemplateMiner();
  const groups = new Map<string, Group>();
  for (const same of tally(shapes, (shape) => shape))
    groups.set(same[0], miner.groupOf(same[0], same.length));
  const commonestFirst = [...groups.keys()];
  const earlier = stored.map((template) => [template, miner.groupOf(template)] as const);
  miner.settle();
  for (const [template, own] of earlier) {
    const match = rootOf(own).count === 0 ? firstMatch(template, commonestFirst) : undefined;
    groups.set(template, (match !== undefined && groups.get(match)) || own);
  }
  return (shape) => {
    const group = groups.get(shape);
    return group ? rootOf(group).template : shape;
  };
}

/** Each round opens one more place in a template. */
const MOST_ROUNDS = 8;

/**
 * Gives each template that is a case of a more general one, with that one. Two rules take turns: a template joins one
 * that already covers it, and templates that differ in one place make a new one.
 */
function templateMerges(templates: Counts): Merges {
  const general: Merges = new Map();
  const remaining = new Map(templates);
  const [cases, variety] = [new CaseFinder(), new VarietyFinder()];

  function apply(merges: Merges): number {
    for (const [from, to] of general) general.set(from, merges.get(to) ?? to);
    for (const [from, to] of merges) {
      general.set(from, to);
      remaining.set(to, (remaining.get(to) ?? 0) + (remaining.get(from) ?? 0));
      remaining.delete(from);
    }
    return merges.size;
  }

  apply(cases.mergesAmong(remaining));
  for (let round = 0; round < MOST_ROUNDS && apply(variety.mergesAmong(remaining)) > 0; round++)
    apply(cases.mergesAmong(remaining));
  return general;
}
