import type { ReactNode } from 'react';
import { useChange } from '../server/queries.js';
import { signIn } from '../server/session.js';
import { Button, Command, Field, submitted } from '../ui/controls.js';
import { Problem } from '../ui/states.js';
import { Brand } from './sidebar.js';

export function SignIn({ problem }: { problem: Error | null }): ReactNode {
  const signingIn = useChange((_client, token: string) => signIn(token));
  return (
    <main className="sign-in">
      <title>Sign in · Lessonloop</title>
      <Brand />
      <form className="card padded stack" onSubmit={submitted((field) => signingIn.mutate(field('token')))}>
        <h1>Sign in</h1>
        <Problem error={signingIn.error ?? problem} />
        <p className="muted">Run this in a terminal, and the dashboard opens signed in.</p>
        <Command text="lessonloop open" />
        <hr />
        <Field label="Or paste a reviewer's token">
          <input name="token" type="password" autoComplete="off" placeholder="llt_…" required />
        </Field>
        <Button type="submit" look="primary" busy={signingIn.isPending}>
          Sign in
        </Button>
      </form>
    </main>
  );
}
