#!/bin/sh
# Installs real MCP hosts in a scratch folder, and runs test/hosts in a network namespace that has only loopback.
# Needs Linux and Swift. HOSTS_FOLDER names a folder to install in and keep, which saves the download next time.
set -eu
cd "$(dirname "$0")/.."

if [ -z "${HOSTS_FOLDER:-}" ]; then
  HOSTS_FOLDER=$(mktemp -d)
  trap 'rm -rf "$HOSTS_FOLDER"' EXIT
fi
export HOSTS_FOLDER
# Install scripts would run outside the namespace, and each host ships what it needs without them.
npm install --prefix "$HOSTS_FOLDER" --ignore-scripts --no-audit --no-fund --silent \
  @openai/codex@0.177.4 @google/gemini-cli@0.72.0 opencode-ai@1.19.5
scripts/build-standin.sh >/dev/null

[ "$(id -u)" = 0 ] && as_root= || as_root=--map-root-user
PATH="$PATH:/usr/sbin:/sbin" unshare --net $as_root sh -ec \
  'ip link set lo up; exec node_modules/.bin/vitest run --config test/hosts/vitest.config.ts "$@"' sh "$@"
