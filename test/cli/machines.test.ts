import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../adapters/package-path.js';
import { serverProcess } from '../../cli/service/background.js';
import { lockHome } from '../../server/home-lock.js';
import { settingsIn } from '../../server/kept-variables.js';
import { refuseUnsupportedPlatform } from '../../server/platform.js';
import { lessonloop } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

const kept = (env) => Object.fromEntries(settingsIn(env, '/data'));

test('a service keeps what it takes to reach mirrors, proxies, git and the database', () => {
  const env = {
    HF_ENDPOINT: 'https://hub.test',
    https_proxy: 'http://proxy.test',
    HTTP_PROXY: 'http://proxy.test',
    NO_PROXY: 'corp.test',
    SSH_AUTH_SOCK: '/run/user/1000/keyring/ssh',
    GIT_SSH_COMMAND: 'ssh -i /keys/shared',
    LESSONLOOP_DATABASE_URL: 'postgresql://db.test/lessons',
    PGPASSWORD: 'for tests',
  };
  expect(kept({ ...env, NODE_EXTRA_CA_CERTS: 'corp.pem' })).toEqual({
    ...env,
    NODE_EXTRA_CA_CERTS: resolve('corp.pem'),
    LESSONLOOP_HOME: '/data',
  });
});

test('a service keeps no secret that it does not use, and no socket that launchd replaces', () => {
  const env = {
    PGPASSWORD: 'a',
    GITHUB_TOKEN: 'b',
    SSH_AUTH_SOCK: '/private/tmp/com.apple.launchd.Ab/Listeners',
  };
  expect(kept(env)).toEqual({ LESSONLOOP_HOME: '/data' });
});

test("a service's dry run shows the proxy, and not its password", async () => {
  const env = {
    https_proxy: 'http://ada:hunter22@proxy.test:3128',
    http_proxy: 'ada:hunter22@proxy.test:3128',
  };
  const { stdout } = await lessonloop(['service', 'install', '--dry-run'], { env });
  expect(stdout).toContain('proxy.test:3128');
  expect(stdout).not.toContain('hunter22');
});

test.runIf(process.platform === 'linux')(
  "the home's lock leaves the process id free to read, and keeps out 0.1.0",
  () => {
    const home = scratchFolder();
    writeFileSync(join(home, 'lock'), '123456789');
    const unlock = lockHome(home);
    const fd = openSync(join(home, 'lock'), 'r+');
    onTestFinished(() => closeSync(fd));
    expect(serverProcess(home)).toBe(process.pid);
    expect(tryLock(fd, 0, 0)).toBe(false); // 0.1.0 locks the whole file.
    expect(tryLock(fd, 0, 20)).toBe(true); // Windows refuses to read exactly what cannot be locked.
    unlock();
    expect(serverProcess(home)).toBeUndefined();
    expect(tryLock(fd, 0, 0)).toBe(true);
    expect(() => lockHome(home)).toThrow('already running');
  },
);

test.each([
  [{ os: 'linux', arch: 'x64', musl: true }, /Alpine.*Debian/],
  [{ os: 'win32', arch: 'arm64', musl: false }, /Windows on arm64.*WSL/],
  [{ os: 'freebsd', arch: 'x64', musl: false }, /freebsd on x64/],
])('on %o the server says why it cannot run, and where it can', (platform, words) => {
  expect(() => refuseUnsupportedPlatform(platform)).toThrow(words);
});

test('the image runs on a Node that is maintained for longer than 20 was', () => {
  const [, major] = /NODE_IMAGE=node:(\d+)-\w+-slim/.exec(readFileSync(packagePath('Dockerfile'), 'utf8'));
  expect(Number(major)).toBeGreaterThanOrEqual(24);
});
