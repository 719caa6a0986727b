// Three libraries come with their binaries for every platform. This removes those that this machine cannot run.
// It looks only in the package's own node_modules, which a global install has, and so leaves a project's alone.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const { platform, arch } = process;
const CPUS = { x64: 'x86_64', arm64: 'aarch64' };
const SYSTEMS = { darwin: 'apple-darwin', linux: 'unknown-linux-gnu', win32: 'pc-windows-msvc' };

/** Each folder of builds, and the one to keep in it. */
const KEPT = {
  '@temporalio/core-bridge/releases': `${CPUS[arch]}-${SYSTEMS[platform]}`,
  'onnxruntime-node/bin/napi-v3': platform,
  [`onnxruntime-node/bin/napi-v3/${platform}`]: arch,
  'fs-native-extensions/prebuilds': `${platform}-${arch}`,
};

for (const [path, kept] of Object.entries(KEPT)) {
  const folder = join(import.meta.dirname, '../node_modules', path);
  if (!existsSync(join(folder, kept))) continue;
  for (const name of readdirSync(folder))
    if (name !== kept) rmSync(join(folder, name), { recursive: true, maxRetries: 5 });
}
