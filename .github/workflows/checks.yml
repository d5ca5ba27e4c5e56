name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      image: node:20-bookworm
      # Swift runs in a Debian 13 root, which needs mounts.
      options: --privileged
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory '*'
      # These suites read files that real apps wrote, which are under other licences and not in the repository.
      - run: >-
          .ci/run --exclude '**/real-files.test.ts'
          --exclude test/notes/damage.test.ts --exclude test/mail/content.test.ts

  macos:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-15, node: 20 }
          - { os: macos-latest, node: 24 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: pnpm/action-setup@v4
        with:
          version: 12
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - run: pnpm install --frozen-lockfile
      - name: Build the helper against the real SDK, and the packages
        run: pnpm build:release
      - name: Run the helper
        run: |
          lipo bin/event -verify_arch arm64 x86_64
          codesign --verify --strict bin/event
          bin/event status | jq --exit-status '.result | length == 2'
          node dist/index.js doctor --json >doctor.json || true
          jq --exit-status '.checks[] | select(.name == "helper") | .status == "ok"' doctor.json
      # The other suites need Linux's stand-ins or programs, or a person to answer macOS's prompt.
      - run: >-
          pnpm test test/setup test/package test/doctor/report.test.ts test/markup test/time
          test/mcp/clients.test.ts test/mcp/process.test.ts test/gate/confirmation.test.ts test/gate/paging.test.ts
          test/history/journal.test.ts test/policy/settings.test.ts
          test/ical/events.test.ts test/ical/reminders.test.ts test/ical/properties.test.ts test/ical/vdir.test.ts
