import { Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Memory } from '../../../domain/memory/memory.js';
import { GLOBAL_STEP } from '../../../domain/rules/proposal.js';
import { ruleFrom } from '../../../domain/rules/rule.js';
import { Button } from '../../ui/controls.js';
import { openEditor } from '../../ui/dialog.js';
import { pageOf } from '../../ui/format.js';
import { RuleDialog } from '../learnings/rule-dialog.js';
import { toastRule } from '../learnings/saved.js';

export function MakeRule({ memory }: { memory: Memory }): ReactNode {
  const [, navigate] = useLocation();
  const editor = (close: () => void): ReactNode => (
    <RuleDialog
      title="Make it a rule"
      submit="Add"
      from={{ ...ruleFrom(memory), step: GLOBAL_STEP }}
      onClose={close}
      save={async (client, draft) => {
        const { rule } = await client.addRule({ ...draft, memoryId: memory.id });
        toastRule(`Added to ${rule.step}.`, rule);
        navigate(pageOf('learnings', rule.step));
      }}
    >
      <p className="muted">
        A lesson is given where it fits. A rule is given to every task of its step, whoever runs it, so keep
        it short.
      </p>
    </RuleDialog>
  );
  return (
    <Button icon={Scale} onClick={() => openEditor(editor)}>
      Make it a rule
    </Button>
  );
}
