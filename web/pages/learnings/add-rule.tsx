import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation, useSearch } from 'wouter';
import { Button } from '../../ui/controls.js';
import { pageOf } from '../../ui/format.js';
import { useKeys } from '../../ui/keys.js';
import { RuleDialog } from './rule-dialog.js';
import { toastRule } from './saved.js';

export function AddRule({ step }: { step: string }): ReactNode {
  const [, navigate] = useLocation();
  // "Refine this one" changes the address to open another rule's editor, and so closes this.
  const search = useSearch();
  const [openAt, setOpenAt] = useState<string>();
  if (openAt !== undefined && openAt !== search) setOpenAt(undefined);
  useKeys({ n: () => setOpenAt(search) });
  return (
    <>
      <Button look="primary" icon={Plus} shortcut="n" onClick={() => setOpenAt(search)}>
        Add rule
      </Button>
      {openAt === search && (
        <RuleDialog
          title="Add a rule"
          submit="Add"
          from={{ step }}
          onClose={() => setOpenAt(undefined)}
          save={async (client, draft) => {
            const { rule } = await client.addRule(draft);
            toastRule(`Added to ${rule.step}.`, rule);
            navigate(pageOf('learnings', rule.step));
          }}
        />
      )}
    </>
  );
}
