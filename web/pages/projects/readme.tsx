import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Project } from '../../../domain/projects/project.js';
import { editableText, type Readme } from '../../../domain/projects/readme.js';
import { useChange, useRead } from '../../server/queries.js';
import { Button, type Fields, TextArea } from '../../ui/controls.js';
import { FormDialog } from '../../ui/dialog.js';
import { when } from '../../ui/format.js';
import { Card } from '../../ui/page.js';
import { Empty, Loaded } from '../../ui/states.js';
import { toast } from '../../ui/toasts.js';

/** The lines around the section that Lessonloop rewrites. */
const MARKS = /^<!-- \/?lessonloop:activity\b.*-->$\n?/gm;

export function ReadmeCard({ project: { id, readme } }: { project: Project }): ReactNode {
  const read = useRead('getReadme', { id }, { enabled: readme !== null });
  const [dialog, setDialog] = useState<'edit' | 'follow'>();
  const editor = { id, text: (readme && read.data?.text) ?? '', onClose: () => setDialog(undefined) };
  const edit = (read.data || !readme) && (
    <Button icon={Pencil} onClick={() => setDialog('edit')}>
      Edit
    </Button>
  );
  return (
    <Card title="README" note={readme ? `Changed ${when(readme.updatedAt)}` : undefined} action={edit}>
      {readme ? (
        <Loaded read={read}>
          {(shown) => (
            <>
              <pre className="padded">{shown.text.replace(MARKS, '')}</pre>
              <Origin readme={shown} follow={() => setDialog('follow')} />
            </>
          )}
        </Loaded>
      ) : (
        <Empty title="No README yet">
          Run <code>lessonloop scan</code> to copy the repository's, or write one here.
        </Empty>
      )}
      {dialog === 'edit' && <Edit {...editor} follows={read.data?.byPerson === false} />}
      {dialog === 'follow' && <Follow {...editor} />}
    </Card>
  );
}

function Origin({ readme, follow }: { readme: Readme; follow(): void }): ReactNode {
  if (!readme.byPerson)
    return (
      <p className="card-foot note">
        This follows the repository's README: each <code>lessonloop scan</code> of the default branch copies
        it here, until a person edits this one.
      </p>
    );
  return (
    <div className="card-foot row">
      <p className="note grow">A person has edited this, so it does not follow the repository's README.</p>
      <Button onClick={follow}>Follow it</Button>
    </div>
  );
}

interface EditorProps {
  id: string;
  /** The README as it is now. */
  text: string;
  onClose(): void;
}

function Edit({ id, text, follows, onClose }: EditorProps & { follows: boolean }): ReactNode {
  const [opened] = useState(editableText(text));
  const saving = useChange(async (client, field: Fields) => {
    await client.putReadme({ id, text: `${field('text')}\n`, ifText: text });
    toast({ text: 'README saved. The summary follows shortly.' });
  });
  const now = { fields: { text: editableText(text) } };
  return (
    <FormDialog wide title={`README of ${id}`} submit="Save" change={saving} now={now} onClose={onClose}>
      <TextArea className="mono" name="text" aria-label="README" rows={14} defaultValue={opened} />
      <p className="note">
        Lessonloop keeps the list of recent tasks in it by itself.
        {follows && " Once you change this text, it no longer follows the repository's README."}
      </p>
    </FormDialog>
  );
}

function Follow({ id, text, onClose }: EditorProps): ReactNode {
  const following = useChange<Fields>(async (client) => {
    await client.putReadme({ id, text, ifText: text, follow: true });
    toast({ text: "The next scan copies the repository's README here." });
  });
  const now = { fields: { readme: editableText(text) }, goOn: 'Follow it anyway' };
  return (
    <FormDialog title="Follow the repository" submit="Follow" change={following} now={now} onClose={onClose}>
      <p>The next scan replaces this text, and what people added to it, with the repository's README.</p>
    </FormDialog>
  );
}
