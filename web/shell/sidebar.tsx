import {
  Activity,
  BookCheck,
  CalendarClock,
  FlaskConical,
  FolderGit2,
  Inbox,
  Layers,
  LayoutDashboard,
  ListChecks,
  LogOut,
  type LucideIcon,
  Menu,
  Monitor,
  Moon,
  Repeat,
  ScanEye,
  Split,
  Sun,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import type { Waiting } from '../../domain/contract/dashboard.js';
import logo from '../logo.svg';
import { useRead } from '../server/queries.js';
import { type Session, signOut } from '../server/session.js';
import { Button } from '../ui/controls.js';
import { count } from '../ui/format.js';
import { applyTheme, chosenTheme, THEMES } from './theme.js';

type Entry = [path: string, name: string, icon: LucideIcon, badge?: keyof Waiting];

const MENU: Record<string, Entry[]> = {
  '': [
    ['/', 'Overview', LayoutDashboard],
    ['/review', 'Review queue', Inbox, 'proposals'],
    ['/contradictions', 'Contradictions', Split, 'contradictions'],
  ],
  Knowledge: [
    ['/learnings', 'Learnings', BookCheck],
    ['/memories', 'Memories', Layers],
    ['/preview', 'Context preview', ScanEye],
  ],
  Work: [
    ['/tasks', 'Tasks', ListChecks, 'tasks'],
    ['/projects', 'Projects', FolderGit2],
    ['/playbooks', 'Playbooks', CalendarClock],
  ],
  Measures: [
    ['/health', 'Health', Activity],
    ['/failures', 'Failures', Repeat],
    ['/impact', 'Impact', FlaskConical],
  ],
};

export function Brand(): ReactNode {
  return (
    <span className="brand">
      <img src={logo} alt="" width={24} height={24} />
      Lessonloop
    </span>
  );
}

export function Sidebar({ session }: { session: Session }): ReactNode {
  const [location] = useLocation();
  const [open, setOpen] = useState(false);
  const waiting = useRead('getWaiting', {}).data?.waiting;
  const section = `/${location.split('/')[1]}`;
  return (
    <div className="sidebar" data-open={open}>
      <div className="sidebar-top">
        <Brand />
        <Button look="quiet" icon={Menu} label="Menu" aria-expanded={open} onClick={() => setOpen(!open)} />
      </div>
      <nav aria-label="Pages">
        {Object.entries(MENU).map(([group, entries]) => (
          <div key={group}>
            {group && <p className="menu-group">{group}</p>}
            {entries.map(([path, name, Icon, badge]) => (
              <Link
                key={path}
                href={path}
                aria-current={path === section ? 'page' : undefined}
                onClick={() => setOpen(false)}
              >
                <Icon />
                {name}
                {badge && waiting && waiting[badge] > 0 && (
                  <span className="count">
                    {count(waiting[badge])}
                    <span className="unseen"> waiting</span>
                  </span>
                )}
              </Link>
            ))}
          </div>
        ))}
      </nav>
      <div className="account">
        <p className="grow">
          <strong className="clipped">{session.user}</strong>
          <span className="clipped note">{session.org}</span>
        </p>
        <ThemeSwitch />
        <Button look="quiet" icon={LogOut} label="Sign out" onClick={signOut} />
      </div>
    </div>
  );
}

function ThemeSwitch(): ReactNode {
  const [theme, setTheme] = useState(chosenTheme);
  const next = THEMES[THEMES.indexOf(theme) + 1] ?? 'system';
  const choose = (): void => {
    applyTheme(next);
    setTheme(next);
  };
  const icon = { system: Monitor, light: Sun, dark: Moon }[theme];
  return (
    <Button
      look="quiet"
      icon={icon}
      label={`Theme: ${theme}. Switch to ${next}`}
      onClick={choose}
      onDoubleClick={choose}
    />
  );
}
