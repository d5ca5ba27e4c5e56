name: Real EventKit

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  live:
    strategy:
      fail-fast: false
      matrix:
        # Pinned, because macOS 27 has no TCC.db in the user's folder for the step below to edit.
        os: [macos-15, macos-26]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: pnpm/action-setup@v4
        with:
          version: 12
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: pnpm install --frozen-lockfile
      - run: pnpm build
      # Nobody can answer a prompt here. A hosted runner is thrown away after the job, and its TCC.db can be written.
      - name: Grant Calendar and Reminders to the programs that run this job
        run: |
          database="$HOME/Library/Application Support/com.apple.TCC/TCC.db"
          grant() {
            sqlite3 -cmd '.timeout 10000' "$database" "INSERT OR REPLACE INTO access
              (service, client, client_type, auth_value, auth_reason, auth_version, indirect_object_identifier, flags)
              VALUES ('kTCCServiceCalendar', '$1', 1, 2, 4, 2, 'UNUSED', 0), ('kTCCServiceReminders', '$1', 1, 2, 4, 1, 'UNUSED', 0)"
          }
          for _ in 1 2 3 4 5; do
            pid=$$
            while [ "$pid" -gt 1 ]; do
              grant "$(ps -ww -o comm= -p "$pid")" || true
              pid=$(($(ps -o ppid= -p "$pid")))
            done
            grant /opt/hca/hosted-compute-agent || true
            if bin/event status | tee /dev/stderr | jq --exit-status 'all(.result[]; .state == "granted")'; then exit 0; fi
            sleep 5
          done
          exit 1
      - name: Let the apps make their local accounts
        run: open -gj -b com.apple.iCal && open -gj -b com.apple.reminders && sleep 15
      - run: pnpm test:live
