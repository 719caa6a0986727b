#!/usr/bin/env bash
# Installs what the tests need from Debian and the machine lacks: Chromium for the dashboard, and PgBouncer.
set -euo pipefail
missing=()
for program in chromium pgbouncer; do
  PATH=$PATH:/usr/sbin command -v "$program" >/dev/null || missing+=("$program")
done
[ ${#missing[@]} -gt 0 ] || exit 0

as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
