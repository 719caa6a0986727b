# Runs steps in the background. Their output waits in $SCRATCH, so that it does not mix with another's.

declare -A JOBS=()

# start_job NAME COMMAND…
start_job() {
  set -m # A process group of its own, so that it can be stopped whole.
  "${@:2}" >"$SCRATCH/$1.log" 2>&1 </dev/null &
  JOBS[$1]=$!
  set +m
}

# Waits for the job, prints its output, and fails if it did.
finish_job() {
  local status=0
  wait "${JOBS[$1]}" || status=$?
  unset "JOBS[$1]"
  cat "$SCRATCH/$1.log"
  [ "$status" = 0 ] || echo "The job '$1' failed." >&2
  return "$status"
}

stop_jobs() {
  for job in "${JOBS[@]}"; do
    kill -- "-$job" 2>/dev/null || true
    wait "$job" || true
  done
}
