# Lets `pnpm start` in a fresh clone install and build first.
verifyDepsBeforeRun: install
saveExact: true
