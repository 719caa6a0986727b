# Defines start_postgres, which runs the PostgreSQL in $TOOLS on loopback, with its data in $SCRATCH, and sets POSTGRES_URL.

start_postgres() {
  mkdir "$SCRATCH/postgres"
  if [ "$(id -u)" = 0 ]; then
    chmod 755 "$SCRATCH"
    chown nobody "$SCRATCH/postgres"
  fi

  local port
  port=$(node -e "const s = net.createServer().listen(0, '127.0.0.1', () => { console.log(String(s.address().port)); s.close(); })")
  postgres_tool initdb --pgdata data --username lessonloop --auth trust --encoding UTF8 --no-locale --no-sync >/dev/null
  postgres_tool pg_ctl start --pgdata data --wait --silent --log log \
    -o "-c listen_addresses=127.0.0.1 -c port=$port -c unix_socket_directories='' -c fsync=off"
  POSTGRES_URL="postgresql://lessonloop@127.0.0.1:$port/postgres"
}

stop_postgres() {
  [ -d "$SCRATCH/postgres" ] || return 0
  postgres_tool pg_ctl stop --pgdata data --mode immediate --silent || true
}

# PostgreSQL refuses to run as root.
postgres_tool() {
  local as_user=()
  [ "$(id -u)" != 0 ] || as_user=(runuser -u nobody --)
  (cd "$SCRATCH/postgres" && "${as_user[@]}" "$TOOLS/bin/$1" "${@:2}")
}
