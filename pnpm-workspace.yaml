# Lets `pnpm start` in a fresh clone install and build first.
verifyDepsBeforeRun: install
saveExact: true
# Its binaries are prebuilt, so its install script has nothing to do.
allowBuilds:
  "@photostructure/sqlite": false
