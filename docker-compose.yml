# The public deployment: several workers, Redis for games in progress, PostgreSQL for the rest.
# docs/operating.md explains the settings. Put yours in a file named .env beside this one.
name: pyramid

services:
  web:
    build: .
    command: [pyramid, serve, --host, 0.0.0.0, --workers, "${PYRAMID_WORKERS:-2}"]
    environment:
      REDIS_URL: redis://redis:6379/0
      DATABASE_URL: postgres://pyramid@postgres:5432/pyramid
      PGPASSFILE: /secrets/pgpass
      PYRAMID_SITE_URL: ${PYRAMID_SITE_URL:-}
      PYRAMID_SITE_NAME: ${PYRAMID_SITE_NAME:-}
      PYRAMID_WELCOME: ${PYRAMID_WELCOME:-}
      PYRAMID_CONTACT: ${PYRAMID_CONTACT:-}
      PYRAMID_TIME_ZONE: ${PYRAMID_TIME_ZONE:-}
      PYRAMID_SECRET_KEY: ${PYRAMID_SECRET_KEY:-}
      PYRAMID_OLD_SECRET_KEYS: ${PYRAMID_OLD_SECRET_KEYS:-}
      PYRAMID_METRICS_TOKEN: ${PYRAMID_METRICS_TOKEN:-}
      PYRAMID_FASTEST_SECONDS: ${PYRAMID_FASTEST_SECONDS:-}
      # A proxy on the host reaches the container from the network's gateway.
      PYRAMID_TRUSTED_PROXIES: ${PYRAMID_TRUSTED_PROXIES:-gateway}
    ports: ["${PYRAMID_LISTEN:-127.0.0.1:8000}:8000"]
    volumes: ["site:/data", "secrets:/secrets:ro"]
    networks: [public, private]
    depends_on:
      redis: { condition: service_healthy }
      postgres: { condition: service_healthy }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=8)"]
      interval: 15s
      timeout: 10s
      start_period: 30s
    init: true
    restart: unless-stopped
    logging: &logging
      driver: local # It rotates by itself.

  redis:
    image: redis:7.4
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction, --save, ""]
    volumes: ["redis:/data"]
    networks: [private]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
    restart: unless-stopped
    logging: *logging

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: pyramid
      POSTGRES_PASSWORD_FILE: /secrets/password
    volumes: ["postgres:/var/lib/postgresql/data", "secrets:/secrets:ro"]
    networks: [private]
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, pyramid]
      interval: 5s
      start_period: 30s
    restart: unless-stopped
    logging: *logging

  # Makes the database's password on the first run, so that none is written here.
  secrets:
    image: postgres:17
    entrypoint: [sh, -ec]
    working_dir: /secrets
    command:
      - |
        test -s password || od -An -N24 -tx1 /dev/urandom | tr -d ' \n' > password
        echo "*:*:*:pyramid:$$(cat password)" > pgpass
        chmod 600 pgpass
        chown 10013 pgpass
    volumes: ["secrets:/secrets"]
    network_mode: none

networks:
  public:
  private:
    internal: true

volumes:
  site:
  redis:
  postgres:
  secrets:
