#!/usr/bin/env bash
# Installs what the tests need from Debian and the machine lacks: Chromium for the dashboard, PgBouncer, and `ip`
# for the real agents' network.
set -euo pipefail
missing=()
for package in chromium-headless-shell pgbouncer iproute2; do
  PATH=$PATH:/usr/sbin command -v "${package/iproute2/ip}" >/dev/null || missing+=("$package")
done
[ ${#missing[@]} -gt 0 ] || exit 0

as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
