name: Audit

on:
  pull_request:
    paths: [pnpm-lock.yaml]
  schedule:
    - cron: "17 5 * * 1"
  workflow_call:

permissions:
  contents: read

jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: pnpm/action-setup@v4
        with:
          version: 12
      # A user's npm audit cannot see into the bundle. What is in it is listed under devDependencies, so --prod would miss it too.
      - run: pnpm audit
