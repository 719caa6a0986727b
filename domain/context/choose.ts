import type { Memory } from '../memory/memory.js';
import type { Candidates } from './assemble.js';
import { isEchoOf } from './echo.js';
import { type Candidate, type Lesson, nearestOfEach, rankLessons } from './rank.js';
import { type Situation, whyOutOfReach } from './reach.js';
import { isStanding, type Reader, whyWithheld } from './reader.js';

/** One request for a context. */
export interface Occasion {
  reader: Reader;
  situation: Situation;
  excluded: Set<string>;
  /** Whether the checkout's own instructions say a lesson. */
  isSaid(lesson: string): boolean;
  /** What the task has been given in its present words, where only the new is wanted. */
  given: Set<string>;
}

function whyNotApplicable(memory: Memory, occasion: Occasion): string | undefined {
  if (occasion.excluded.has(memory.id)) return 'The request left it out';
  if (memory.kind === 'insight' && !isStanding(memory) && occasion.isSaid(memory.text))
    return "The checkout's AGENTS.md or CLAUDE.md already says it";
  return whyWithheld(memory, occasion.reader) ?? whyOutOfReach(memory, occasion.situation);
}

/** A lesson that is not for a task's start waits for its trigger, unless the task is about it. */
const waitsForTrigger = ({ memory: { triggers }, grounds }: Lesson): boolean =>
  triggers.length > 0 && !grounds.some((ground) => ['start', 'trigger', 'match', 'pinned'].includes(ground));

/** Of all that was found, what applies and is worth saying, in order. */
export function choose(standing: Candidate[], found: Lesson[], occasion: Occasion): Candidates {
  const { scopes } = occasion.reader;
  const applies = ({ memory }: Candidate): boolean => !whyNotApplicable(memory, occasion);
  const isNew = ({ memory }: Candidate): boolean => !occasion.given.has(memory.id);

  const lessons = found.filter(
    (lesson) => applies(lesson) && !isStanding(lesson.memory) && !waitsForTrigger(lesson),
  );
  const memories = lessons.map(({ memory }) => memory);
  const originals = memories.filter((memory) => !memories.some((own) => isEchoOf(memory, own)));
  const nearest = new Set(nearestOfEach(originals, scopes));
  const due = standing.filter(applies).filter(isNew);
  return {
    rules: due.filter(({ memory }) => memory.kind === 'rule'),
    policies: due.filter(({ memory }) => memory.kind !== 'rule' && memory.kind !== 'preference'),
    preferences: due.filter(({ memory }) => memory.kind === 'preference'),
    lessons: rankLessons(lessons.filter(({ memory }) => nearest.has(memory)).filter(isNew), scopes),
  };
}

/** Why a memory is not in the context that was assembled from `chosen`. */
export function whyLeftOut(memory: Memory, chosen: Candidates, occasion: Occasion): string {
  const considered = Object.values(chosen).flatMap((candidates: Candidate[]) => candidates);
  if (considered.some((candidate) => candidate.memory.id === memory.id)) return 'It did not fit the budget';
  const refused = whyNotApplicable(memory, occasion);
  if (refused) return refused;
  if (occasion.given.has(memory.id)) return 'This task has been given it';
  if (memory.kind === 'rule') return `This task is not in the step ${memory.step}`;
  const twin = considered.find((other) => memory.signature && other.memory.signature === memory.signature);
  if (twin) return `${twin.memory.id} is about the same failure, in a nearer scope`;
  const original = considered.find((other) => isEchoOf(memory, other.memory));
  if (original) return `It is the shared copy of ${original.memory.id}`;
  if (memory.triggers.length > 0) return `It waits for one of its triggers: ${memory.triggers.join(', ')}`;
  return "It matches the task's title too little, and is not among the most established";
}
