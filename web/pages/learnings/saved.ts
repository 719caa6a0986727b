import type { Rule } from '../../../domain/rules/rule.js';
import { toast } from '../../ui/toasts.js';

/** Says that a rule was stored, and warns if redaction has changed its words. */
export function toastRule(done: string, { notice }: Pick<Rule, 'notice'>, undo?: () => unknown): void {
  toast({ text: notice ? `${done} ${notice}` : done, failed: Boolean(notice), undo });
}
