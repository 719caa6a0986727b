#!/usr/bin/env bash
# Installs the package outside the checkout, in each way that the manual gives, and uses it as a newcomer would.
set -euo pipefail
cd "$(dirname "$0")/.."
CHECKOUT=$PWD
WORK=$(mktemp -d)
unset "${!TEMPORAL_@}" "${!npm_@}" LESSONLOOP_URL LESSONLOOP_TOKEN LESSONLOOP_DATABASE_URL LESSONLOOP_MODEL
export LESSONLOOP_HOME=$WORK/home LESSONLOOP_PORT=0 LESSONLOOP_EMBEDDINGS=local
trap 'node "$CHECKOUT/dist/cli/bin.cjs" down >/dev/null; rm -rf "$WORK"' EXIT

fail() {
  echo "$1" >&2
  exit 1
}

# Both use one home, so the first makes the database and the second opens it.
use() {
  "$1" up --detach
  "$1" demo | tail -n 1
  node "$CHECKOUT/.ci/served.js"
  "$1" down
}

echo '== From the tarball, with install scripts blocked'
tarball=$WORK/$(npm pack --silent --pack-destination "$WORK")
tar -tzf "$tarball" |
  grep -vE '^package/(dist/|prisma/|examples/|scripts/(prepare|prune-binaries)\.js|package\.json|README|LICENSE)' &&
  fail 'The tarball holds files that it should not.'
tar -tzf "$tarball" | grep -E 'node_modules|__pycache__|/\.(env|stamp|sources)$' &&
  fail 'The tarball holds leftovers.'
cd "$WORK"
npm install --global --ignore-scripts --prefix "$WORK/tarball" "$tarball"
node "$CHECKOUT/.ci/installed.js" "$WORK/tarball"
use "$WORK/tarball/bin/lessonloop"

echo '== The client and its types, in a project'
mkdir -p project/node_modules
ln -s "$WORK/tarball/lib/node_modules/lessonloop" project/node_modules/
cat >project/use.mts <<'TS'
import { createClient, Lessonloop, type Memory } from 'lessonloop';
// @ts-expect-error A type that could not be resolved would allow any word.
export const status: Memory['status'] = 'no such status';
createClient({ url: 'http://127.0.0.1', token: '' }) satisfies object;
new Lessonloop().task satisfies Function;
TS
(cd project && "$CHECKOUT/node_modules/.bin/tsc" --strict --module nodenext use.mts && node use.mjs)

echo '== From the clone'
(cd "$CHECKOUT" && npm run -s install-global -- --prefix "$WORK/clone")
node "$CHECKOUT/.ci/installed.js" "$WORK/clone" --pruned
"$WORK/clone/bin/lessonloop" --version

echo '== From a git URL'
# A repository of the files as they stand, so that changes are checked before they are committed.
git init --quiet --bare repository.git
snapshot=(git -C "$CHECKOUT" --git-dir "$WORK/repository.git" --work-tree .)
"${snapshot[@]}" add --all
"${snapshot[@]}" -c user.name=CI -c user.email=ci@localhost -c commit.gpgsign=false commit --quiet -m Snapshot
url=git+file://$WORK/repository.git
npx --yes --allow-git=all "$url" install-global --prefix "$WORK/git"
# The install must not need the copy that npx keeps.
kept=$(grep -l "${WORK##*/}" "$(npm config get cache)"/_npx/*/package.json)
rm -r "$(dirname "$kept")"
node "$CHECKOUT/.ci/installed.js" "$WORK/git" --pruned
use "$WORK/git/bin/lessonloop"

echo '== From a git URL with a plain global install, which either works or says what to run'
if npm install --global --allow-git=all --prefix "$WORK/bare" "$url" >refusal.log 2>&1; then
  "$WORK/bare/bin/lessonloop" --version
else
  grep 'npx .* install-global' refusal.log || fail "$(cat refusal.log)"
fi
