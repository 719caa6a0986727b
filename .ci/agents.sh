#!/usr/bin/env bash
# Tests Lessonloop in the real agents, whose model is a script. The arguments go to Vitest; `--install` only installs.
# The agents run with no network but loopback, an empty environment and a new home folder, or not at all.
set -euo pipefail
cd "$(dirname "$0")/.."

PINNED=(
  @anthropic-ai/claude-code@2.1.358
  @openai/codex@0.177.3
  @google/gemini-cli@0.72.0
  opencode-ai@1.19.5
)
PROGRAMS=${LESSONLOOP_TEST_AGENTS_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/lessonloop-test-agents}

if [ "$(cat "$PROGRAMS/pinned" 2>/dev/null)" != "${PINNED[*]}" ]; then
  echo "Installing the agents into $PROGRAMS…" >&2
  mkdir -p "$PROGRAMS"
  npm install --prefix "$PROGRAMS" --save-exact --no-audit --no-fund --loglevel=error "${PINNED[@]}"
  echo "${PINNED[*]}" >"$PROGRAMS/pinned"
fi
[ "${1:-}" != --install ] || exit 0

# With process ids of its own, nothing that a test starts outlives the run.
isolate=(unshare --net --pid --fork --kill-child --mount-proc)
"${isolate[@]}" true 2>/dev/null || isolate+=(--map-root-user)
PATH=$PATH:/usr/sbin:/sbin
if ! "${isolate[@]}" ip link set lo up; then
  echo 'The agents cannot be isolated here, so none was run. That takes Linux, `unshare` and `ip`,' \
    'and either root or leave to make user namespaces.' >&2
  exit 1
fi

# The server cannot fetch this once it is isolated.
temporal=$(node --input-type=module --eval "
  import { findTemporal } from './dist/adapters/temporal/binary.js';
  console.log(await findTemporal(process.env.LESSONLOOP_TEMPORAL_BIN, console.error));")

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch"/{home,tmp,bin}
ln -s "$(node --print process.execPath)" "$scratch/bin/node"

"${isolate[@]}" bash -c 'ip link set lo up && env -i "$@"; exit' isolated \
  PATH="$PROGRAMS/node_modules/.bin:$scratch/bin:/usr/bin:/bin" HOME="$scratch/home" TMPDIR="$scratch/tmp" \
  LESSONLOOP_TEST_ISOLATED_HOME="$scratch/home" LESSONLOOP_TEMPORAL_BIN="$temporal" NO_COLOR="${NO_COLOR:-}" \
  node node_modules/vitest/vitest.mjs run --config test/agents/vitest.config.ts "$@"
