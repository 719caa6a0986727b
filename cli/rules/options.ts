import type { Command } from 'commander';
import type { NewRule, Settlement } from '../../domain/rules/rule.js';
import { repeated } from '../arguments.js';

export interface SettlementOptions {
  replace?: string[];
  widen?: boolean;
  keep?: string[];
  keepBoth?: boolean;
}

export interface RuleOptions extends SettlementOptions {
  project?: string;
  path?: string[];
  everywhere?: boolean;
}

export function withSettlementOptions(command: Command): Command {
  return command
    .option('--replace <id>', 'remove this rule, which it repeats or contradicts; may be repeated', repeated)
    .option('--widen', 'also apply it wherever the rules that it replaces applied')
    .option('--keep <id>', 'keep this rule beside it on purpose; may be repeated', repeated)
    .option('--keep-both', 'keep every rule that it clashes with and does not replace');
}

export function withRuleOptions(command: Command): Command {
  return withSettlementOptions(command)
    .option('-p, --project <id>', 'limit it to one project')
    .option('--path <glob>', 'limit it to these files; may be repeated', repeated)
    .option('--everywhere', 'lift its limits');
}

export function settlementFrom({ replace = [], widen, keep, keepBoth }: SettlementOptions): Settlement {
  const replaced = replace.length > 1 ? { replacesAll: replace } : { replaces: replace[0] };
  return { ...replaced, widen, keeps: keep, keepBoth };
}

export function fieldsFrom(options: RuleOptions): Omit<NewRule, 'text'> {
  const lifted = options.everywhere ? { project: null, paths: [] } : {};
  const { project = lifted.project, path: paths = lifted.paths } = options;
  return { project, paths, ...settlementFrom(options) };
}
