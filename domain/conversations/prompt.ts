// Hooks load this, so it imports no library.

import type { Statement } from '../corrections/said.js';
import { statementIn } from '../corrections/unmistakable.js';
import { CLIPS, LIMITS } from '../limits.js';
import { clipMiddle, oneLine } from '../text/clip.js';
import { hidePrivate } from '../text/private.js';
import { redact, redactAndClip } from '../text/redact.js';
import { proseSentences, typedSentences, withoutMarkup } from './typed-text.js';

/** All that leaves the person's machine of a prompt. */
export interface ReadPrompt {
  title?: string;
  statements: Statement[];
  /** Its other sentences, which the server reads and never stores. */
  sentences: string[];
}

const MOST_STATEMENTS = 3;
/** Stands where a private part was. A sentence with such a gap is neither kept nor sent. */
const GAP = '\ufffc';
/** Between two sentences, it is part of neither. */
const GAP_BETWEEN = /(?<=^|[.!?] |[。！？])\ufffc ?(?=[A-Z\u0410-\u042f\u3040-\ud7af])/gm;

/** A greeting, an assent or a command to the agent's own program. */
const NO_REQUEST =
  /^(?:\/[\w:-]+|\/(?:model|compact|clear|resume|config|login|mcp|hooks)\b.*|(?:(?:hi|hello|hey|there|ok(?:ay)?|yes|yep|y|no|sure|thanks?|you|please|continue|go|on|ahead|good|morning|great|你好|好的?|谢谢|继续)(?![a-z])|[\s,.!?，。！])*)$/i;

/** Finds a prompt's unmistakable instructions, the start of what else it asks, and the sentences that may hold more. */
export function readPrompt(whole: string): ReadPrompt {
  const shown = hidePrivate(whole, GAP, { typed: true }).replace(GAP_BETWEEN, '');
  const prompt = clipMiddle(shown, CLIPS.outputRead).replaceAll('’', "'");
  const typed = typedSentences(prompt);
  const found = typed
    .flatMap((sentence, i) => {
      const statement = !sentence.includes(GAP) && statementIn(sentence, typed[i - 1], typed[i + 1]);
      return statement ? [{ sentence, statement: redacted(statement) }] : [];
    })
    .slice(0, MOST_STATEMENTS);
  const rest = found.reduce((text, { sentence }) => text.replace(sentence, ''), withoutMarkup(prompt));
  const request = oneLine(rest.replaceAll(GAP, ' '));
  const sentences = proseSentences(rest).filter((sentence) => !sentence.includes(GAP));
  return {
    title: NO_REQUEST.test(request) ? undefined : redactAndClip(request, CLIPS.title),
    statements: found.map(({ statement }) => statement),
    sentences: atBothEnds(sentences).map((sentence) => redactAndClip(sentence, CLIPS.sentence)),
  };
}

function redacted(statement: Statement): Statement {
  if (statement.type === 'remember') return { ...statement, text: redact(statement.text) };
  return statement.type === 'forget' && statement.about
    ? { ...statement, about: redact(statement.about) }
    : statement;
}

/** A person's own words stand before and after a long paste. */
function atBothEnds(sentences: string[]): string[] {
  const half = LIMITS.promptSentences / 2;
  return sentences.filter((_, i) => i < half || i >= sentences.length - half);
}
