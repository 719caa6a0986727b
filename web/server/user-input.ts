// What the person is doing, so that nothing moves what they are about to use, or drops what they have typed.
import { SECOND } from '../../domain/time.js';

const INPUTS = ['pointermove', 'pointerdown', 'keydown', 'wheel', 'touchmove', 'focus'];
/** Hands count as at rest after this long. It is also about the time that it takes to notice a change. */
const MOMENT = SECOND;

let lastInput = Date.now();
let lastMove = 0;
let lastRedraw = 0;
let aimedAt: Element | null = null;

/** Calls `listener` at each input, until the returned function is called. */
export function onInput(listener: (event: Event) => void): () => void {
  const listening = new AbortController();
  for (const type of INPUTS) addEventListener(type, listener, { passive: true, signal: listening.signal });
  return () => listening.abort();
}

export const idleFor = (): number => Date.now() - lastInput;

/** Whether an editor holds something that was typed. */
export const hasDraft = (within: ParentNode = document): boolean =>
  within.querySelector('form[data-draft=true]') !== null;

addEventListener('beforeunload', (event) => hasDraft() && event.preventDefault());

export function noteRedraw(): void {
  lastRedraw = Date.now();
}

export async function handsAtRest(): Promise<void> {
  while (Date.now() - lastMove < MOMENT) await new Promise((resolve) => setTimeout(resolve, MOMENT / 4));
}

const controlAt = ({ target }: Event): Element | null =>
  target instanceof Element ? target.closest('a, button, input') : null;

onInput((event) => {
  lastInput = Date.now();
  // Typing aims at nothing, and one who types should hear at once of a colleague's change.
  const typing = event.type === 'keydown' && document.activeElement?.matches('input, textarea');
  if (!typing && event.type !== 'focus') lastMove = lastInput;
  if (event.type === 'pointermove') aimedAt = controlAt(event);
});

// An update can still slide a control under a mouse that lies still. A click in that moment was meant for another.
addEventListener(
  'click',
  (event) => {
    const slidIn = Date.now() - lastRedraw < MOMENT && controlAt(event) !== aimedAt;
    if (event.pointerType !== 'mouse' || !aimedAt || !slidIn) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
