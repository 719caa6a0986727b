# Defines start_postgres, which runs a throw-away PostgreSQL with pgvector on loopback and sets POSTGRES_URL.

start_postgres() {
  PG_FOLDER=$(mktemp -d)
  trap stop_postgres EXIT
  micromamba create -y -q -p "$PG_FOLDER/conda" --override-channels -c conda-forge postgresql pgvector
  mkdir "$PG_FOLDER/run"
  if [ "$(id -u)" = 0 ]; then
    chmod 755 "$PG_FOLDER"
    chown nobody "$PG_FOLDER/run"
  fi

  local port
  port=$(node -e "const s = net.createServer().listen(0, '127.0.0.1', () => { console.log(String(s.address().port)); s.close(); })")
  postgres_tool initdb --pgdata data --username lessonloop --auth trust --encoding UTF8 --no-locale --no-sync >/dev/null
  postgres_tool pg_ctl start --pgdata data --wait --silent --log log \
    -o "-c listen_addresses=127.0.0.1 -c port=$port -c unix_socket_directories='' -c fsync=off"
  POSTGRES_URL="postgresql://lessonloop@127.0.0.1:$port/postgres"
}

stop_postgres() {
  postgres_tool pg_ctl stop --pgdata data --mode immediate --silent || true
  rm -rf "$PG_FOLDER"
}

# PostgreSQL refuses to run as root.
postgres_tool() {
  local as_user=()
  [ "$(id -u)" != 0 ] || as_user=(runuser -u nobody --)
  (cd "$PG_FOLDER/run" && "${as_user[@]}" "$PG_FOLDER/conda/bin/$1" "${@:2}")
}
