import { readFileSync } from 'node:fs';

export interface Platform {
  os: string;
  arch: string;
  musl: boolean;
}

/** Those for which Temporal's worker is built. */
const SUPPORTED = ['linux x64', 'linux arm64', 'darwin x64', 'darwin arm64', 'win32 x64'];

function thisPlatform(): Platform {
  const { platform: os, arch } = process;
  try {
    return { os, arch, musl: readFileSync('/proc/self/maps', 'utf8').includes('/ld-musl-') };
  } catch {
    return { os, arch, musl: false }; // Only Linux lists a process's libraries there.
  }
}

/** Says why a server cannot run here, before a native library fails to load with words of its own. */
export function refuseUnsupportedPlatform({ os, arch, musl } = thisPlatform()): void {
  if (!musl && SUPPORTED.includes(`${os} ${arch}`)) return;
  const name = musl ? 'Linux with musl, such as Alpine' : `${os === 'win32' ? 'Windows' : os} on ${arch}`;
  const instead = os === 'win32' ? 'in WSL' : 'on Linux with glibc, such as Debian';
  throw new Error(
    `The server cannot run here: Temporal's worker has no build for ${name}. Run it ${instead}, and join it with \`lessonloop login\`.`,
  );
}
