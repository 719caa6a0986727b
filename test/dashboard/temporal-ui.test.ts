import { expect, inject, onTestFinished, vi } from 'vitest';
import { createApi } from '../../api/app.js';
import { listen } from '../../server/listen.js';
import { readSettings } from '../../server/settings.js';
import { temporalFor } from '../../server/temporal.js';
import { test } from '../support/fixtures.js';

test.for([
  ['https://temporal.example.test/ui/', 'https://temporal.example.test/ui/namespaces/our%20team'],
  [undefined, null],
])(
  'with a Temporal of your own and its UI at %s, the dashboard links to %s',
  async ([ui, link], { system, org }) => {
    const env = { TEMPORAL_ADDRESS: inject('shared').temporalAddress, TEMPORAL_NAMESPACE: 'our team' };
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    onTestFinished(() => vi.unstubAllEnvs());
    const settings = readSettings({ ...env, LESSONLOOP_HOME: system.home, LESSONLOOP_TEMPORAL_UI_URL: ui });
    const temporal = await temporalFor(settings, system.deps.log, () => {});
    const listener = await listen('127.0.0.1', 0);
    onTestFinished(listener.close);
    listener.serve(createApi(system.deps, { host: '127.0.0.1' }, temporal));

    const headers = { authorization: `Bearer ${org.reviewer.token}` };
    const session = await fetch(`${listener.url}/dashboard/session`, { headers });
    expect(await session.json()).toMatchObject({ temporalUrl: link });
  },
);
