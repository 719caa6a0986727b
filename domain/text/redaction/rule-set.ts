// Held at 12.0.0, the last release that supports Node 20.
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Span } from './spans.js';

/** What we use of a secretlint rule. Its engine is asynchronous, but the rules that read text are not. */
interface Rule {
  meta: { id: string };
  create(
    context: { report(finding: { range: Span }): void; createTranslator(): () => string },
    options: object,
  ): { file?(source: { content: string }): void };
}

/** One reads files of keys, and the other would let a comment in the text switch redaction off. */
const LEFT_OUT = ['@secretlint/secretlint-rule-gcp', '@secretlint/secretlint-rule-filter-comments'];
const RULES: Rule[] = rules.filter((rule: Rule) => !LEFT_OUT.includes(rule.meta.id));

/** AWS's rule passes over the ids of access keys unless it is asked. */
const OPTIONS = { enableIDScanRule: true };

/** The keys that secretlint's recommended rules know by their shape. */
export function vendorKeys(content: string): Span[] {
  const spans: Span[] = [];
  const context = {
    report: ({ range }: { range: Span }) => spans.push(range),
    createTranslator: () => () => '',
  };
  for (const rule of RULES) rule.create(context, OPTIONS).file?.({ content });
  return spans;
}
