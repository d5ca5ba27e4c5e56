#!/bin/sh
# Gets Swift 6.0.3 on a Debian machine that has none, as a Debian trixie root in a cache folder (3.4 GB).
# Needs root. Does nothing where swiftc is on the PATH or the root is already there.
set -eu

root="${SWIFT_ROOT:-${XDG_CACHE_HOME:-$HOME/.cache}/apple-events-mcp/swift-root}"

if command -v swiftc >/dev/null || [ -e "$root/.ready" ]; then exit 0; fi
if [ "$(id -u)" != 0 ]; then
  echo "Getting Swift needs root. Run this as root, or put swiftc on the PATH." >&2
  exit 1
fi

mkdir -p "$root"
exec 9>"$root.lock"
flock 9
if [ -e "$root/.ready" ]; then exit 0; fi

export DEBIAN_FRONTEND=noninteractive
PATH="$PATH:/usr/sbin:/sbin"
if ! command -v debootstrap >/dev/null; then
  apt-get update
  apt-get install -y --no-install-recommends debootstrap
fi
# debootstrap removes its own folder when it has finished.
if [ ! -x "$root/usr/bin/apt-get" ] || [ -d "$root/debootstrap" ]; then
  debootstrap --variant=minbase trixie "$root"
fi
chroot "$root" apt-get install -y --no-install-recommends swiftlang swiftlang-dev g++ git ca-certificates
touch "$root/.ready"
