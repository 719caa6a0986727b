import { expect, test } from 'vitest';
import { signaturesOf } from '../../domain/actions/diagnostics.js';
import { invocationsIn } from '../../domain/actions/reading.js';
import { read, traceOf } from '../support/learning.js';
import { edited, failed, ran, times } from '../support/records.js';

const refused = (output) => ({ tool: 'Edit', input: { file_path: 'a.ts' }, ok: false, output });

test.for([
  ['a plain exit 0', ran('npm test', 'Error: logged by a test'), 'passed'],
  ['a failure behind a pipe', ran('npm test 2>&1 | tail -5', 'Tests: 2 failed, 7 passed'), 'failed'],
  [
    'a failure before a semicolon',
    ran('cargo build; echo done', 'error[E0308]: mismatched types\ndone'),
    'failed',
  ],
  ['a failure before || true', ran('make lint || true', 'make: *** [lint] Error 1'), 'failed'],
  ['a pass behind a pipe', ran('go test ./... | tail', 'Error: logged\nok  \tshop\t0.2s'), 'passed'],
  ['a pipe that says neither', ran('./deploy.sh | tail', 'uploading'), 'unknown'],
  ['a pipe with no output sent', { tool: 'bash', input: 'npm test | tail', ok: true }, 'unknown'],
  ['a pipe under pipefail', ran('set -o pipefail && ./deploy.sh | tail', 'uploading'), 'passed'],
  ['a search of a passing run that finds nothing', failed('npm test | grep FAIL', ''), 'unknown'],
  ['a file that looks like an error', ran('cat build.log | tail', 'ValueError: bad\n3 failed'), 'passed'],
  [
    "a program's own complaint before a pipe",
    ran('cat -A a.ts | head', 'cat: illegal option -- A'),
    'failed',
  ],
  [
    'a script that went on after a missing program',
    ran('./setup.sh', './setup.sh: line 3: jq: command not found\nok'),
    'failed',
  ],
  [
    'SQL that psql went on after',
    ran('psql -f a.sql', 'psql:a.sql:1: ERROR:  relation "x" does not exist'),
    'failed',
  ],
  [
    'a test run that ran no test',
    ran('cargo test wire', 'running 0 tests\ntest result: ok. 0 passed'),
    'failed',
  ],
  [
    'no exit code, and a failure in the output',
    { ...ran('yarn test', 'sh: yarn: not found'), ok: null },
    'failed',
  ],
  ['a refused call', refused("The user doesn't want to proceed with this tool use."), 'void'],
  [
    'a call cancelled with its sibling',
    refused('<tool_use_error>Sibling tool call errored</tool_use_error>'),
    'void',
  ],
  ['a cancelled parallel call', refused('Cancelled: parallel tool call Bash(ls) errored'), 'void'],
])('the verdict on %s', ([, action, verdict]) => {
  expect(read(action).verdict).toBe(verdict);
  expect(read(action).diagnostics.length > 0).toBe(
    verdict === 'failed' && !/\d failed|\*\*\*/.test(action.output),
  );
});

test.for([
  [
    'golangci-lint',
    'a.go:1:2: Error return value is not checked (errcheck)\nb.go:3:4: G304: File inclusion (gosec)',
    ['rule:errcheck', 'rule:gosec G304'],
    'a.go',
  ],
  [
    'ESLint',
    '/repo/src/a.ts\n  3:1  error  Unexpected console statement  no-console\n\n✖ 1 problem',
    ['rule:no-console'],
    'src/a.ts',
  ],
  ['Ruff', 'F401 [*] `os` imported but unused\n --> app/a.py:1:8', ['rule:F401'], 'app/a.py'],
  ['mypy', 'app/a.py:4: error: Missing return statement  [return]', ['rule:return'], 'app/a.py'],
  [
    'Clippy',
    'error: used `unwrap()`\n --> src/a.rs:2:5\n  = help: for further information visit https://rust-lang.github.io/rust-clippy/master/index.html#unwrap_used',
    ['rule:unwrap_used'],
    'src/a.rs',
  ],
  [
    'Checkstyle',
    "[ERROR] src/A.java:[7,22] (coding) MagicNumber: '5' is a magic number.",
    ['rule:MagicNumber'],
    'src/A.java',
  ],
  [
    'ShellCheck',
    'In run.sh line 2:\nrm $file\n   ^---^ SC2086 (info): Double quote to prevent globbing.',
    ['rule:SC2086'],
    'run.sh',
  ],
  [
    'Biome',
    'src/a.ts:1:1 lint/style/useConst  FIXABLE  ━━━━\n  × This let is never reassigned.',
    ['rule:lint/style/useConst'],
    'src/a.ts',
  ],
  [
    'javac',
    'A.java:3: error: cannot find symbol\n  symbol:   method cents()',
    ['error:not find symbol (cents)'],
    'A.java',
  ],
  [
    'a chain of exceptions',
    'KeyError: 1\nDuring handling of the above exception, another exception occurred:\nshop.CartError: the cart is empty',
    ['error:cart error the cart is empty'],
  ],
  ['TAP', 'ok 1 - adds\nnot ok 2 - rounds', ['test:rounds']],
])('the diagnostics of %s', ([, output, signatures, file]) => {
  const { diagnostics } = read({ ...failed('make check', output), cwd: '/repo' });
  expect(diagnostics.map(({ signature }) => signature)).toEqual(signatures);
  expect(diagnostics[0].files[0]).toBe(file);
});

test("a process's result as an object reads like its text", () => {
  const streams = {
    stdout: 'checking\nsrc/a.py:4: error: Missing return statement  [return]',
    stderr: '',
    code: 1,
  };
  for (const output of [streams, JSON.stringify(streams)])
    expect(read(failed('make check', output)).diagnostics).toMatchObject([{ signature: 'rule:return' }]);
});

// Each is what 0.1.0 made of that output, and so what its tombstones hold.
test.for([
  ['bash: line 1: pytest: command not found', 'unavailable:pytest'],
  ["ModuleNotFoundError: No module named 'shop_app'", 'unavailable:<name>'],
  ['npm error Missing script: "test"', 'missing-script:test'],
  ['error: DATABASE_URL must be set', 'missing-variable:DATABASE_URL'],
  ['Error: unknown flag: --disable-all', 'error:unknown flag'],
  ['django.db.utils.OperationalError: no such table: shop_order', 'error:operational error no such table'],
  ['fatal: The current branch has no upstream branch.', 'error:the current branch has no upstream branch'],
  ['a.go:1:2: Error return value is not checked (errcheck)', 'error:return value is not checked errcheck'],
])('%j is still known by its signature of 0.1.0', ([output, signature]) => {
  expect(read(failed('./run', output)).diagnostics.flatMap(signaturesOf)).toContain(signature);
});

test.for([
  [
    'cd a && cd b && FOO=1 timeout 60 npm run build',
    { head: 'npm run build', directory: 'a/b', env: ['FOO=1'] },
  ],
  ['mvn -q -pl core test', { head: 'mvn test', purpose: 'test' }],
  ['python3 -m pytest tests', { tool: 'pytest', operands: ['tests'] }],
  ['bash -lc "mise run lint"', { tool: 'mise lint', purpose: 'lint' }],
  ['git commit -m test', { head: 'git commit', purpose: undefined }],
  ["python - <<'EOF'\nprint(1); rm = 2\nEOF", { scratch: true, stdin: 'print(1); rm = 2\n' }],
])('%j is one invocation', ([line, invocation]) => {
  expect(invocationsIn(line)).toMatchObject([invocation]);
});

const RED = failed('make', 'make: cc: No such file or directory');
const file = (lines) => `cat > a.py <<'EOF'\n${lines.join('\n')}\nEOF`;

test.for([
  ['old and new text', edited('a.py', 'one\ntwo', 'one\n  2')],
  [
    'the same as text',
    { tool: 'Edit', ok: true, input: 'a.py\n<<<<<<<\none\ntwo\n=======\none\n2\n>>>>>>>' },
  ],
  [
    'a patch',
    {
      tool: 'apply_patch',
      ok: true,
      input: '*** Begin Patch\n*** Update File: a.py\n@@\n one\n-two\n+2\n*** End Patch',
    },
  ],
  ['sed', ran("sed -i 's/two/2/' a.py")],
])('an edit given as %s is kept as its changed lines, and only after a failure', ([, edit]) => {
  const [before, , after] = traceOf([edit, RED, edit]);
  expect(before.excerpts).toEqual({});
  expect(after.excerpts.hunks).toMatchObject([{ path: 'a.py', removed: ['two'], added: ['2'] }]);
});

test('of a file that is written again, only the new lines are kept', () => {
  const trace = traceOf([
    ran(file(['import os', 'run()'])),
    RED,
    ran(file(['import os', 'prepare()', 'run()'])),
  ]);
  expect(trace[2].excerpts.hunks).toEqual([
    { path: 'a.py', removed: [], added: ['prepare()'], next: 'run()' },
  ]);
  expect(JSON.stringify(trace[0].excerpts)).not.toContain('import');
});

test('excerpts stop when the check passes, or at 8 KB', () => {
  const noisy = (i) => ran(`./step ${i}`, `line ${i} `.repeat(500));
  expect(traceOf([RED, ran('make'), noisy(0)])[2].excerpts).toEqual({});
  const kept = traceOf([RED, ...times(100, noisy)]).map(({ excerpts }) => excerpts);
  expect(kept[1].output).toContain('line 0');
  expect(JSON.stringify(kept.filter(({ output }) => output)).length).toBeLessThan(8_100);
});
