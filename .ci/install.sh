#!/usr/bin/env bash
# Installs the package outside the checkout, from its tarball and from a git URL, and uses each as a newcomer would.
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

echo '== From the tarball, globally'
tarball=$WORK/$(npm pack --silent --pack-destination "$WORK")
tar -tzf "$tarball" | grep -vE '^package/(dist/|prisma/|examples/|package\.json|README|LICENSE)' &&
  fail 'The tarball holds files that it should not.'
tar -tzf "$tarball" | grep -E 'node_modules|__pycache__|/\.(env|stamp|sources)$' &&
  fail 'The tarball holds leftovers.'
cd "$WORK"
npm install --global --prefix "$WORK/global" "$tarball"
use "$WORK/global/bin/lessonloop"

echo '== From a git URL, in a project'
# A repository of the files as they stand, so that changes are checked before they are committed.
git init --quiet --bare repository.git
snapshot=(git -C "$CHECKOUT" --git-dir "$WORK/repository.git" --work-tree .)
"${snapshot[@]}" add --all
"${snapshot[@]}" -c user.name=CI -c user.email=ci@localhost -c commit.gpgsign=false commit --quiet -m Snapshot
url=git+file://$WORK/repository.git
mkdir project
cd project
echo '{}' >package.json
npm install "$url"
use node_modules/.bin/lessonloop
node --input-type=module -e "import { createClient } from 'lessonloop'"

echo '== From a git URL, globally, which npm cannot do: it must say what to do instead'
npm install --global --prefix "$WORK/refused" "$url" >refusal.log 2>&1 && fail 'It reported success.'
grep 'npm pack' refusal.log || fail "$(cat refusal.log)"
