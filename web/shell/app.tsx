import { type ReactNode, useEffect, useRef } from 'react';
import { Route, Switch } from 'wouter';
import { usePathname } from 'wouter/use-browser-location';
import { StepPage } from '../pages/learnings/step.js';
import { StepsPage } from '../pages/learnings/steps.js';
import { HealthPage } from '../pages/measures/health.js';
import { ImpactPage } from '../pages/measures/impact.js';
import { MemoriesPage } from '../pages/memories/memories.js';
import { MemoryPage } from '../pages/memories/memory.js';
import { FailuresPage } from '../pages/overview/failures.js';
import { OverviewPage } from '../pages/overview/overview.js';
import { PlaybooksPage } from '../pages/playbooks/playbooks.js';
import { PreviewPage } from '../pages/preview.js';
import { ProjectPage } from '../pages/projects/project.js';
import { ProjectsPage } from '../pages/projects/projects.js';
import { ClosedPage } from '../pages/review/closed.js';
import { ContradictionsPage } from '../pages/review/contradictions.js';
import { ProposalPage } from '../pages/review/proposal.js';
import { QueuePage } from '../pages/review/queue.js';
import { TaskPage } from '../pages/tasks/task.js';
import { TasksPage } from '../pages/tasks/tasks.js';
import { type Liveness, useLiveness } from '../server/live.js';
import { useSession } from '../server/queries.js';
import type { Session } from '../server/session.js';
import { OpenEditor } from '../ui/dialog.js';
import { SIGNED_OUT } from '../ui/labels.js';
import { Page } from '../ui/page.js';
import { Empty, Safely, Warning } from '../ui/states.js';
import { Toasts } from '../ui/toasts.js';
import { Sidebar } from './sidebar.js';
import { SignIn } from './sign-in.js';

export function App(): ReactNode {
  const { data: session, error, isPending, refetch } = useSession();
  useEffect(() => {
    // A sign-in link that is pasted into an open tab loads no new page.
    const reopen = (): unknown => location.hash.startsWith('#code=') && refetch();
    addEventListener('hashchange', reopen);
    return () => removeEventListener('hashchange', reopen);
  }, [refetch]);

  if (isPending) return null;
  return session ? <Shell session={session} /> : <SignIn problem={error} />;
}

const NOT_LIVE: Partial<Record<Liveness, string>> = {
  paused: 'Updates are paused while no one is here. Move the pointer or press a key to go on.',
  'signed-out': SIGNED_OUT,
  away: 'Lessonloop does not answer, so this page may be out of date. It catches up by itself.',
};

function Shell({ session }: { session: Session }): ReactNode {
  const liveness = useLiveness();
  if (liveness === 'starting') return null;
  return (
    <div className="shell">
      <a className="skip" href="#page">
        Skip to the page
      </a>
      <header>
        <Sidebar session={session} />
      </header>
      <Pages />
      <div className="not-live" aria-live="polite">
        {NOT_LIVE[liveness] && <Warning>{NOT_LIVE[liveness]}</Warning>}
      </div>
      <Toasts />
    </div>
  );
}

function Pages(): ReactNode {
  const path = usePathname();
  const main = useRef<HTMLElement>(null);
  const shown = useRef(path);
  useEffect(() => {
    if (shown.current === path) return;
    shown.current = path;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path]);

  return (
    <main id="page" ref={main} tabIndex={-1}>
      <Safely key={path}>
        <Routes path={path} />
        <OpenEditor />
      </Safely>
    </main>
  );
}

function Routes({ path }: { path: string }): ReactNode {
  // The router decodes a path only in part, and a task's id may hold any character.
  const id = decodeURIComponent(path.split('/')[3] ?? '');
  return (
    <Switch>
      <Route path="/" component={OverviewPage} />
      <Route path="/review" component={QueuePage} />
      <Route path="/review/closed" component={ClosedPage} />
      <Route path="/contradictions" component={ContradictionsPage} />
      <Route path="/proposals/:id">{() => <ProposalPage id={id} />}</Route>
      <Route path="/learnings" component={StepsPage} />
      <Route path="/learnings/:step">{() => <StepPage name={id} />}</Route>
      <Route path="/memories" component={MemoriesPage} />
      <Route path="/memories/:id">{() => <MemoryPage id={id} />}</Route>
      <Route path="/tasks" component={TasksPage} />
      <Route path="/tasks/:id">{() => <TaskPage id={id} />}</Route>
      <Route path="/projects" component={ProjectsPage} />
      <Route path="/projects/:id">{() => <ProjectPage id={id} />}</Route>
      <Route path="/playbooks" component={PlaybooksPage} />
      <Route path="/preview" component={PreviewPage} />
      <Route path="/health" component={HealthPage} />
      <Route path="/failures" component={FailuresPage} />
      <Route path="/impact" component={ImpactPage} />
      <Route>
        <Page title="No such page">
          <Empty title="The dashboard has nothing at this address">Choose a page from the menu.</Empty>
        </Page>
      </Route>
    </Switch>
  );
}
