# Barbu behind Caddy, which gets its certificates. See docs/host/hosting.md.
#
#   echo BARBU_DOMAIN=barbu.example.org > .env
#   docker compose up -d                       one process, on SQLite
#   docker compose --profile postgres up -d    two processes, on PostgreSQL
name: barbu

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # which rotates its files

x-environment: &environment
  BARBU_PUBLIC_URL: https://${BARBU_DOMAIN:?put BARBU_DOMAIN=your.domain in deploy/.env}
  BARBU_TRUST_PROXY: "*" # Barbu publishes no port, so every request comes from Caddy

x-barbu: &barbu
  <<: *service
  image: ${BARBU_IMAGE:-barbu}
  init: true
  cap_drop: [ALL]
  # Any option of `barbu serve` can go there, such as BARBU_PASSWORD or BARBU_CONTACT.
  env_file: [{ path: .env, required: false }]

x-barbu-on-postgres: &barbu-on-postgres
  <<: *barbu
  profiles: [postgres]
  environment:
    <<: *environment
    BARBU_DB: postgresql://barbu@/barbu?host=/run/postgresql
    BARBU_BACKUPS: /data/backups-of-postgres # they share it, so only one makes each backup
  volumes: ["data:/data", "postgres-socket:/run/postgresql"]
  depends_on:
    postgres: { condition: service_healthy }

services:
  caddy:
    <<: *service
    image: caddy:2
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      BARBU_DOMAIN: ${BARBU_DOMAIN}
      BARBU_UPSTREAMS: barbu:8732 barbu-2:8732
      CADDY_GLOBAL_OPTIONS: ${CADDY_GLOBAL_OPTIONS:-}
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

  barbu:
    <<: *barbu
    build: ..
    profiles: ["", sqlite] # the empty name stands for no profile at all
    # barbu-1 has this name too, so that Docker refuses to run both databases at once.
    container_name: barbu
    environment:
      <<: *environment
      BARBU_BACKUPS: /data/backups
    volumes: ["data:/data"]
    networks:
      default:
        aliases: [barbu-2] # Caddy looks for two processes, and this one is both

  barbu-1:
    <<: *barbu-on-postgres
    build: ..
    container_name: barbu

  barbu-2:
    <<: *barbu-on-postgres
    pull_policy: never # barbu-1 builds or fetches their image

  # It needs no password: it has no network, and only Barbu has its socket.
  postgres:
    <<: *service
    image: postgres:17
    profiles: [postgres]
    network_mode: none
    environment:
      POSTGRES_USER: barbu
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes: ["postgres:/var/lib/postgresql/data", "postgres-socket:/run/postgresql"]
    healthcheck:
      # Not by the socket, which also answers while the image is still setting the database up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=barbu]
      interval: 5s
      start_period: 1m

volumes:
  data:
  certificates:
  postgres:
  postgres-socket:
