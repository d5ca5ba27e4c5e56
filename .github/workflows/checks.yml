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
    timeout-minutes: 90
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
      - run: .ci/run --exclude '**/*real-files.test.ts'

  macos:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Node and the oldest Swift that are supported.
          - { os: macos-15, node: 20, xcode: /Applications/Xcode_16.app }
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
      - if: matrix.xcode
        env:
          XCODE: ${{ matrix.xcode }}
        run: sudo xcode-select --switch "$XCODE" && xcrun swiftc --version 2>&1 | grep 'Swift version 6\.0'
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
      - name: Check that a sealed copy restarts as itself, and refuses a stranger
        run: |
          copy="$RUNNER_TEMP/sealed"
          cp bin/event "$copy"
          codesign --force --sign - --identifier apple-events-mcp.for.AAAAAAAAAA.com.example.host \
            --options runtime --entitlements vendor/event/entitlements.plist "$copy"
          "$copy" status | jq --exit-status '.result[0] | .host == "sealed" and .ancestry.isProvable'
          { "$copy" once <<<'{"op":"collections"}' || true; } | jq --exit-status '.error.kind == "otherHost"'
      - name: Make, register and reset a real grant's bundle
        env:
          TEST_REAL_BUNDLE: "1"
        run: pnpm test test/grant/real-bundle.test.ts
      # The other suites need Linux's stand-ins or programs, or a person to answer macOS's prompt.
      - run: >-
          pnpm test:all test/setup test/package test/doctor/report.test.ts test/markup test/time
          test/mcp/clients.test.ts test/mcp/process.test.ts test/gate/confirmation.test.ts test/gate/paging.test.ts
          test/history/journal.test.ts test/policy/settings.test.ts
          test/ical/events.test.ts test/ical/reminders.test.ts test/ical/properties.test.ts test/ical/vdir.test.ts
