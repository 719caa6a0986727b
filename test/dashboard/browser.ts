import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { expect } from 'vitest';
import which from 'which';
import { test as base } from '../support/fixtures.js';

/** Without these, Chromium calls its maker's hosts. */
const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];

/** Hinting on Linux spaces letters unevenly, in screenshots too. */
const EVEN_TYPE = '--font-render-hinting=none';

function findChromium() {
  const names = [
    process.env.LESSONLOOP_TEST_CHROMIUM ?? [],
    // It opens a page in a fraction of the time that the whole browser takes.
    'chromium-headless-shell',
    'chromium',
    'chromium-browser',
    'google-chrome',
  ].flat();
  const found = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!found) throw new Error('These tests need Chromium on PATH, or its path in LESSONLOOP_TEST_CHROMIUM.');
  return found;
}

export const test = base.extend({
  browser: [
    // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern
    async ({}, use) => {
      const browser = await chromium.launch({
        executablePath: findChromium(),
        args: [...OFFLINE, EVEN_TYPE, '--disable-gpu'],
      });
      await use(browser);
      await browser.close();
    },
    { scope: 'worker' },
  ],

  /** Its test fails on an uncaught error, a breach of the content security policy or a request to another host. */
  async page({ browser, system }, use) {
    const context = await browser.newContext({ baseURL: system.url, viewport: { width: 1440, height: 900 } });
    const page = await context.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('request', (request) => request.url().startsWith(`${system.url}/`) || faults.push(request.url()));
    await page.exposeFunction('reportBreach', (breach) => faults.push(breach));
    await page.addInitScript(() =>
      addEventListener('securitypolicyviolation', (event) =>
        reportBreach(`${event.violatedDirective} ${event.sample}`),
      ),
    );
    await use(page);
    await context.close();
    expect(faults).toEqual([]);
  },

  /** Goes to a page of the dashboard as the organisation's reviewer, and waits until it has loaded. */
  async visit({ page, org }, use) {
    let signIn = `#code=${(await org.reviewer.createSignIn()).code}`;
    await use(async (path) => {
      await page.goto(`/dashboard${path}${signIn}`);
      signIn = '';
      await loaded(page);
    });
  },
});

export async function loaded(page) {
  await page.locator('h1').waitFor();
  await page.waitForFunction(() => !document.querySelector('[role=progressbar]'));
}

export const press = (within, name) => within.getByRole('button', { name, exact: true }).click();

export const sees = (within, text) => within.getByText(text).first().waitFor();

/** All that axe finds, however minor. */
export async function barriers(page) {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ resultTypes: ['violations'], preload: false }),
  );
  return violations.map(
    ({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 120)).join(' | ')}`,
  );
}
