#!/usr/bin/env bash
# Installs Debian's Chromium for the dashboard's tests, unless there is one.
set -euo pipefail
command -v chromium >/dev/null && exit

as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends chromium >/dev/null
