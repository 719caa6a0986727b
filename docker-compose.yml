# See docs/operate.md. Ports are published on loopback only: put a TLS proxy in front of the API.
name: lessonloop

x-password: &password ${POSTGRES_PASSWORD:?put one in .env, as docs/operate.md shows}

x-lessonloop: &lessonloop
  build: .
  init: true
  env_file:
    - path: .env
      required: false
  environment:
    LESSONLOOP_DATABASE_URL: postgresql://lessonloop@postgres/lessonloop
    PGPASSWORD: *password
    TEMPORAL_ADDRESS: temporal:7233
    LESSONLOOP_TEMPORAL_UI_URL: ${LESSONLOOP_TEMPORAL_UI_URL:-http://localhost:8233}

x-service: &service
  <<: *lessonloop
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    migrate: { condition: service_completed_successfully }
    temporal-namespace: { condition: service_completed_successfully }

services:
  api:
    <<: *service
    command: api
    ports: ["127.0.0.1:7420:7420"]
    volumes: [models:/models]

  worker:
    <<: *service
    command: worker
    deploy: { replicas: 2 }
    volumes: [models:/models, vault:/data]

  migrate:
    <<: *lessonloop
    command: migrate
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    command: postgres -c max_connections=200
    shm_size: 256m
    environment:
      POSTGRES_USER: lessonloop
      POSTGRES_PASSWORD: *password
    volumes: [postgres:/var/lib/postgresql]
    healthcheck:
      # Over TCP, which stays closed while the first start sets the database up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, lessonloop]
      interval: 5s
      retries: 30

  temporal-schema:
    image: &temporal-tools temporalio/admin-tools:1.31.0
    environment:
      SQL_PASSWORD: *password
    entrypoint: [/bin/sh, -ec]
    command:
      - |
        prepare() {
          tool="temporal-sql-tool --plugin postgres12 --ep postgres -p 5432 -u lessonloop --db $$1"
          $$tool create
          $$tool setup-schema -v 0.0
          $$tool update-schema -d "/etc/temporal/schema/postgresql/v12/$$2/versioned"
        }
        prepare temporal temporal
        prepare temporal_visibility visibility
    depends_on:
      postgres: { condition: service_healthy }

  temporal:
    image: temporalio/server:1.31.0
    restart: unless-stopped
    environment:
      DB: postgres12
      DB_PORT: 5432
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: lessonloop
      POSTGRES_PWD: *password
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /etc/temporal/dynamic.yaml
    configs:
      - { source: temporal, target: /etc/temporal/dynamic.yaml }
    healthcheck:
      test: [CMD, nc, -z, localhost, "7233"]
      interval: 5s
      retries: 60
    depends_on:
      temporal-schema: { condition: service_completed_successfully }

  temporal-namespace:
    image: *temporal-tools
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    entrypoint: [/bin/sh, -c]
    command:
      - |
        for try in $$(seq 30); do
          temporal operator namespace describe --namespace default && exit 0
          temporal operator namespace create --namespace default --retention 30d || sleep 2
        done
        exit 1
    depends_on:
      temporal: { condition: service_healthy }

  temporal-ui:
    image: temporalio/ui:2.49.1
    restart: unless-stopped
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_CSRF_COOKIE_INSECURE: "true"
    ports: ["127.0.0.1:8233:8080"]
    depends_on:
      temporal: { condition: service_healthy }

configs:
  temporal:
    # Workers register their search attributes and use them at once.
    content: |
      system.forceSearchAttributesCacheRefreshOnRead: [{ value: true }]

volumes:
  postgres:
  vault:
  models:
