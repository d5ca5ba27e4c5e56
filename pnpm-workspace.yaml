# Lets `pnpm start` in a fresh clone install and build first.
verifyDepsBeforeRun: install
saveExact: true
# Its binaries are prebuilt, so its install script has nothing to do.
allowBuilds:
  "@photostructure/sqlite": false
# pdfjs-dist is installed only for its character maps, so nothing needs its native canvas.
overrides:
  "pdfjs-dist>@napi-rs/canvas": "-"
