import { type ReactNode, useEffect, useRef } from 'react';
import { Link, useLocation, useSearch } from 'wouter';
import type { Context } from '../../domain/context/context.js';
import { DEFAULT_BUDGET } from '../../domain/limits.js';
import { CODING_AGENT } from '../../domain/tasks/task.js';
import { useRead } from '../server/queries.js';
import { Button, Field, type Fields, submitted, TextArea } from '../ui/controls.js';
import { Few } from '../ui/few.js';
import { useFilters } from '../ui/filters.js';
import { count, listed, pageOf, plural, words } from '../ui/format.js';
import { Meter } from '../ui/meter.js';
import { Card, Page } from '../ui/page.js';
import { Empty, Loaded, Warning } from '../ui/states.js';
import { Standing, Text } from '../ui/text.js';
import { useProjectIds } from './projects/projects.js';

const FIELDS = ['title', 'project', 'agentType', 'paths', 'steps', 'budget'];

export function PreviewPage(): ReactNode {
  const [filters] = useFilters();
  const [path, go] = useLocation();
  const search = useSearch();
  const form = useRef<HTMLFormElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the address gives the fields their defaults
  useEffect(() => form.current?.reset(), [search]);
  const { title = '', project = '', agentType = CODING_AGENT, paths = '', steps = '' } = filters;
  const budget = Number(filters.budget ?? DEFAULT_BUDGET);
  const asked = title !== '' && project !== '';
  const request = {
    title,
    project,
    agentType,
    budget,
    paths: listed(paths),
    steps: listed(steps),
    explain: true,
  };
  const read = useRead('getContext', request, { enabled: asked });
  const ask = (field: Fields): void => {
    const next = new URLSearchParams(FIELDS.flatMap((name) => (field(name) ? [[name, field(name)]] : [])));
    // Each preview is a step of its own for Back.
    if (`?${next}` === location.search) read.refetch();
    else go(`${path}?${next}`);
  };

  return (
    <Page title="Context preview" lead="What a task would be given, and why. A preview records nothing.">
      <div className="with-form">
        <form ref={form} autoComplete="off" className="card padded stack" onSubmit={submitted(ask)}>
          <Field label="Task">
            <TextArea
              name="title"
              rows={3}
              required
              defaultValue={title}
              placeholder="Fix the failing tests"
            />
          </Field>
          <Field label="Project">
            <input name="project" list="projects" required defaultValue={project} />
          </Field>
          <datalist id="projects">
            {useProjectIds().map((id) => (
              <option key={id} value={id} />
            ))}
          </datalist>
          <div className="pair">
            <Field label="Agent type">
              <input name="agentType" required defaultValue={agentType} />
            </Field>
            <Field label="Characters">
              <input name="budget" type="number" min={1} required defaultValue={budget} />
            </Field>
          </div>
          <Field label="Paths" hint="optional">
            <input name="paths" defaultValue={paths} />
          </Field>
          <Field label="Steps" hint="optional">
            <input name="steps" defaultValue={steps} />
          </Field>
          <Button type="submit" look="primary">
            Preview
          </Button>
        </form>
        <div className="stack">
          {asked ? (
            <Loaded read={read}>
              {({ context }) => <Explained context={context} project={project} budget={budget} />}
            </Loaded>
          ) : (
            <div className="card">
              <Empty title="Describe a task">
                You will see the text that its agent gets, and what was left out.
              </Empty>
            </div>
          )}
        </div>
      </div>
    </Page>
  );
}

function Explained({
  context,
  project,
  budget,
}: {
  context: Context;
  project: string;
  budget: number;
}): ReactNode {
  const { text, items, omitted, unavailable, leftOut = [] } = context;
  const used = (
    <Meter share={text.length / budget}>
      {count(text.length)} of {count(budget)}
    </Meter>
  );
  return (
    <>
      {unavailable && <Warning>This could not be read: {unavailable.map(words).join(', ')}.</Warning>}
      <Card title="What the agent reads" note={`In ${project}`} action={used}>
        {text ? (
          <pre className="padded">{text}</pre>
        ) : (
          <Empty title="Nothing">
            {omitted > 0
              ? 'Nothing that applies fits in so few characters.'
              : 'No memory applies to this task.'}
          </Empty>
        )}
      </Card>
      <Card title="Why" note={plural(items.length, 'memory', 'memories')}>
        <Few of={items} none="Nothing was chosen." shown={12}>
          {(item) => (
            <>
              <Reasoned id={item.id} title={item.title} why={item.whyApplied} />
              <Standing of={item} />
            </>
          )}
        </Few>
      </Card>
      <Card title="Left out" note={omitted > 0 ? `${count(omitted)} applied but did not fit` : undefined}>
        <Few of={leftOut} none="Nothing else came close.">
          {(item) => <Reasoned {...item} />}
        </Few>
      </Card>
    </>
  );
}

function Reasoned({ id, title, why }: { id: string; title: string; why: string }): ReactNode {
  return (
    <div className="grow">
      <Link className="plain" href={pageOf('memories', id)}>
        <Text>{title || id}</Text>
      </Link>
      <p className="note">
        <Text>{why}</Text>
      </p>
    </div>
  );
}
