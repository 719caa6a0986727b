import type { Command } from 'commander';
import type { NewRule, Settlement } from '../../domain/rules/rule.js';
import { repeated } from '../arguments.js';

export interface SettlementOptions {
  replace?: string;
  keepBoth?: boolean;
}

export interface RuleOptions extends SettlementOptions {
  project?: string;
  path?: string[];
  everywhere?: boolean;
}

export function withSettlementOptions(command: Command): Command {
  return command
    .option('--replace <id>', 'remove this rule, which it repeats or contradicts')
    .option('--keep-both', 'store it although another rule repeats or contradicts it');
}

export function withRuleOptions(command: Command): Command {
  return withSettlementOptions(command)
    .option('-p, --project <id>', 'limit it to one project')
    .option('--path <glob>', 'limit it to these files; may be repeated', repeated)
    .option('--everywhere', 'lift its limits');
}

export function settlementFrom({ replace, keepBoth }: SettlementOptions): Settlement {
  return { replaces: replace, keepBoth };
}

export function fieldsFrom(options: RuleOptions): Omit<NewRule, 'text'> {
  const lifted = options.everywhere ? { project: null, paths: [] } : {};
  const { project = lifted.project, path: paths = lifted.paths } = options;
  return { project, paths, ...settlementFrom(options) };
}
