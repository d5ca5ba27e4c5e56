#!/bin/sh
# Checks the helper for what macOS 14 lacks, and all Swift for style. With --fix, formats it first.
set -eu
cd "$(dirname "$0")/.."

node scripts/check-swift-apis.mjs vendor/event/Sources/*.swift
if [ "${1:-}" = --fix ]; then
  scripts/with-swift.sh swift format --in-place --recursive vendor/event test/standins/eventkit test/eventkit/traps
fi
scripts/with-swift.sh swift format lint --strict --recursive vendor/event test/standins/eventkit test/eventkit/traps
