#!/usr/bin/env bash
# Builds and installs the Python wheel, lints it, tests it against the real server, and runs both Agents SDK examples.
set -euo pipefail
cd "$(dirname "$0")/.."
npm run -s build

VENV=$(mktemp -d)
trap 'rm -rf "$VENV"' EXIT
# Putting pip into the environment takes seconds, so the machine's is used if it can be.
if python3 -m pip --help 2>/dev/null | grep -- '--python ' >/dev/null; then
  python3 -m venv --without-pip "$VENV"
  PIP=("$(python3 -c 'import sys; print(sys.executable)')" -m pip --python "$VENV/bin/python")
else
  python3 -m venv "$VENV"
  PIP=("$VENV/bin/pip")
fi
export PATH="$VENV/bin:$PATH" RUFF_NO_CACHE=true
# Only what is imported is compiled, and only once: that is most of what a run of the example costs.
unset PYTHONDONTWRITEBYTECODE
EXAMPLE=$PWD/examples/openai-agents/python
cd clients/python
export PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1
"${PIP[@]}" wheel --no-deps --wheel-dir "$VENV/wheel" .
WHEEL=$(echo "$VENV"/wheel/*.whl)
"${PIP[@]}" install --no-compile "${WHEEL}[dev]" -r "$EXAMPLE/requirements.txt"

ruff check --config pyproject.toml . "$EXAMPLE"
ruff format --config pyproject.toml --check . "$EXAMPLE"
mypy --cache-dir /dev/null src "$EXAMPLE"
pytest -q -p no:cacheprovider
