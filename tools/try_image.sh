#!/usr/bin/env bash
# Brings deploy/compose.yaml up at https://localhost with the image `barbu`, tries it, and removes it.
# Arguments go to `docker compose`. It has its own project, so it touches no real server's volumes.
set -euo pipefail
cd "$(dirname "$0")/../deploy"
export BARBU_DOMAIN=localhost
compose=(docker compose --project-name barbu-trial "$@")
trap '"${compose[@]}" logs; "${compose[@]}" down --volumes' EXIT

# The certificate is from Caddy's own authority, which nobody trusts.
ask() {
  curl --silent --show-error --fail --insecure --retry 10 --retry-all-errors --retry-delay 2 \
    "https://localhost$1" "${@:2}"
}

"${compose[@]}" up --no-build --wait
docker exec barbu sh -c 'ls /var/cache/barbu/*/kernel.wasm'
ask /api/server | jq --exit-status '.address == "https://localhost"'
ask /site.json | jq --exit-status .has_kernel
table=$(ask /api/tables --json '{"rules": "hungarian", "name": "Ann", "seats": ["me", "expert", "expert", "expert"]}' |
  jq --exit-status --raw-output .id)
docker exec barbu barbu admin figures
# shellcheck disable=SC2016 # the variable is the container's
docker exec barbu timeout 60 sh -c 'until ls "$BARBU_BACKUPS"/barbu-scheduled-*.sqlite; do sleep 1; done'
docker exec barbu sh -c 'test "$(ls /var/cache/barbu | wc -l)" = 1' # it uses the image's own cache

"${compose[@]}" stop
test "$(docker inspect --format '{{.State.ExitCode}}' barbu)" = 0
"${compose[@]}" down
"${compose[@]}" up --no-build --wait
ask "/api/tables/$table" > /dev/null
