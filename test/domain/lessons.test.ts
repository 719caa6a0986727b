import { expect, test } from 'vitest';
import { failureEpisodes } from '../../domain/reflection/episodes.js';
import { pitfallLesson } from '../../domain/reflection/pitfalls.js';
import { readTrace } from '../../domain/reflection/trace.js';
import { tally } from '../../domain/tally.js';
import { Action, keptAction } from '../../domain/tasks/action.js';
import { failed, ran, times } from '../support/records.js';

function lessonsFrom(tasks) {
  const traces = tasks.map((actions) =>
    readTrace(actions.map((action, position) => ({ ...keptAction(Action.parse(action)), position }))),
  );
  const groups = tally(traces.flatMap(failureEpisodes), ({ signature }) => signature);
  return groups.flatMap((same) => pitfallLesson(same.map(({ detail }) => detail)) ?? []);
}

const call = (tool, input, error) => ({ tool, input, ok: !error, output: error ?? '{}' });

test.each([
  [
    'a missing program',
    (i) => [
      failed(`yarn test a${i}.ts`, 'bash: yarn: command not found'),
      ran('ls'),
      ran(`pnpm test a${i}.ts`),
    ],
    '`yarn` is not available in this project (“yarn: command not found”). What worked: using `pnpm test` instead.',
  ],
  [
    'a missing npm script',
    () => [failed('npm test', 'npm error Missing script: "test"\nnpm error'), ran('npm run test:unit')],
    '`npm test` fails with “Missing script: "test"”. What worked: using `npm run test:unit` instead.',
  ],
  [
    'a wrapper in place of Maven',
    (i) => [failed(`mvn test -Dtest=T${i}`, 'sh: 1: mvn: not found'), ran(`./mvnw test -Dtest=T${i}`)],
    '`mvn` is not available in this project (“mvn: not found”). What worked: using `./mvnw test` instead.',
  ],
  [
    'a service that is down',
    (i) => [
      failed(`go test ./pkg${i}`, 'dial tcp 127.0.0.1:5432: connect: connection refused'),
      ran('docker compose up -d db'),
      ran(`go test ./pkg${i}`),
    ],
    '`go test` can fail with “dial tcp <address>:5432: connect: connection refused”. What worked: running `docker compose up -d db` first.',
  ],
  [
    'a missing variable',
    () => [failed('cargo build', 'error: DATABASE_URL must be set'), ran('SQLX_OFFLINE=true cargo build')],
    '`cargo build` fails with “DATABASE_URL must be set”. What worked: setting `SQLX_OFFLINE=true`.',
  ],
  [
    'a step that tests die without',
    (i) => [
      failed(
        `pytest t${i}.py`,
        'E   sqlite3.OperationalError: no such table: users\n=== 1 failed in 0.2s ===',
      ),
      ran('alembic upgrade head'),
      ran(`pytest t${i}.py`),
    ],
    '`pytest` can fail with “OperationalError: no such table: users”. What worked: running `alembic upgrade head` first.',
  ],
  [
    "the cause in Gradle's report",
    () => [
      failed(
        './gradlew assemble',
        'FAILURE: Build failed with an exception.\n\n* What went wrong:\nA problem occurred.\n> SDK location not found.\n\n* Try:\n> Run with --info\n\n* Get more help at https://help.gradle.org',
      ),
      ran('ANDROID_HOME=/opt/sdk ./gradlew assemble'),
    ],
    '`./gradlew assemble` can fail with “SDK location not found”. What worked: setting `ANDROID_HOME=/opt/sdk`.',
  ],
  [
    'a command that must be told its target',
    () => [
      failed('dotnet build', 'MSBUILD : error MSB1011: Specify a project.'),
      ran('dotnet build Shop.sln'),
    ],
    '`dotnet build` can fail with “MSB1011: Specify a project”. What worked: using `dotnet build Shop.sln` instead.',
  ],
  [
    'a flag, without what it was run on',
    (i) => [
      failed(`npm install pkg${i}`, 'npm error ERESOLVE unable to resolve dependency tree'),
      ran(`npm install --legacy-peer-deps pkg${i}`),
    ],
    '`npm install` can fail with “ERESOLVE unable to resolve dependency tree”. What worked: using `npm install --legacy-peer-deps` instead.',
  ],
  [
    "a tool's refusal, without its customer",
    (i) => [
      call('refund', { order: `W10${i}`, amount: 90 }, `Error: order W10${i} allows at most 4${i}`),
      call('refund', { order: `W10${i}`, amount: 40 }),
    ],
    '`refund` can fail with “order <id> allows at most <n>”. What worked: trying again with a different `amount`.',
  ],
  [
    'a failure that no task got past',
    () => [failed('terraform plan', 'bash: terraform: command not found')],
    '`terraform` is not available in this project (“terraform: command not found”). No fix was seen.',
  ],
])('%s becomes a lesson when it recurs', (_, task, lesson) => {
  expect(lessonsFrom(times(1, task))).toEqual([]);
  expect(lessonsFrom(times(3, task))).toEqual([lesson]);
});

test.each([
  [
    'a failing test',
    [
      failed('npm test', 'FAIL src/a.test.ts\nAssertionError: expected 1 to be 2'),
      ran('sed -i s/1/2/ src/a.ts'),
      ran('npm test'),
    ],
  ],
  ['a failing Go test', [failed('go test ./...', '--- FAIL: TestTotal (0.00s)\nFAIL'), ran('go test ./...')]],
  [
    'a tag that only wraps the output',
    [failed('./check', '<output>\n</output>'), ran('make'), ran('./check')],
  ],
  ['a typo', [failed('gti status', 'bash: gti: command not found'), ran('git status')]],
  ['a grep with no match', [failed('grep -rn basket src', ''), ran('grep -rn cart src')]],
  [
    'a compile error',
    [
      failed('cargo build', 'error[E0308]: mismatched types\n --> src/main.rs:4:5'),
      ran('sed -i s/a/b/ src/main.rs'),
      ran('cargo build'),
    ],
  ],
  [
    "a linker's error",
    [failed('make', 'collect2: error: ld returned 1 exit status'), ran('sed -i s/a/b/ main.c'), ran('make')],
  ],
  [
    'a test that throws',
    [failed('pytest', 'E   shop.CartError: empty\n1 failed'), ran('sed -i s/a/b/ cart.py'), ran('pytest')],
  ],
  [
    'a look at a file that is not there',
    [failed('cat NOTES.md', 'cat: NOTES.md: No such file or directory'), ran('ls')],
  ],
])('%s is the work, however often it happens', (_, task) => {
  expect(lessonsFrom(times(5, () => task))).toEqual([]);
});
