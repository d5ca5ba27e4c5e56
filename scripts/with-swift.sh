#!/bin/sh
# Runs a command that needs Swift, in the current folder: directly if swiftc is on the PATH, and otherwise
# inside the root made by get-swift.sh. With --root, prints that root (nothing for the PATH), or fails if there is none.
set -eu

root="${SWIFT_ROOT:-${XDG_CACHE_HOME:-$HOME/.cache}/apple-events-mcp/swift-root}"

if command -v swiftc >/dev/null; then
  if [ "$1" = --root ]; then exit 0; fi
  exec "$@"
fi
if [ ! -e "$root/.ready" ]; then
  echo "Swift is missing. Put swiftc on the PATH, or on Debian run scripts/get-swift.sh as root." >&2
  exit 1
fi
if [ "$1" = --root ]; then
  echo "$root"
  exit 0
fi

# The mounts are private to this process, and vanish with it.
PATH="$PATH:/usr/sbin:/sbin" exec unshare --mount sh -ec '
  root=$1; shift
  mount -t proc proc "$root/proc"
  mount --bind . "$root/mnt"
  exec chroot "$root" env -u TMPDIR -C /mnt "$@"' sh "$root" "$@"
