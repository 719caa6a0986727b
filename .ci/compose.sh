#!/usr/bin/env bash
# Checks that the Compose file is valid, and has no default password. This needs no Docker engine.
set -euo pipefail
cd "$(dirname "$0")/.."

config() { docker-compose --env-file /dev/null config --quiet; }

POSTGRES_PASSWORD=any config
if POSTGRES_PASSWORD='' config 2>/dev/null; then
  echo 'docker-compose.yml was accepted with no password.' >&2
  exit 1
fi
echo 'The Compose file is valid.'
