#!/bin/sh
# Builds the helper's own sources against the stand-in frameworks, on Linux, and prints the path of the result.
# Given a folder, builds the Swift program in that instead.
set -eu
cd "$(dirname "$0")/.."

root=$(scripts/with-swift.sh --root)
sources=${1:-vendor/event/Sources}
standins=test/standins/eventkit
out=.build/standin
mkdir -p "$out"

digest() { { echo "$(realpath "$out") $root"; cat scripts/build-standin.sh "$@"; } | sha256sum | cut -c1-16; }
swiftc() { scripts/with-swift.sh swiftc -O -wmo -swift-version 5 -module-cache-path "$out/cache" "$@" >&2; }

# A build is never overwritten, so a helper that is running is not disturbed by the next one.
libraries="$out/$(digest "$standins"/Core*/*.swift "$standins"/EventKit/*.swift)"
helper="$libraries/event-$(digest "$sources"/*.swift "$standins"/Darwin/*.swift)"
# The helper appears last and whole, so one that exists needs no wait for another build's lock.
if [ -e "$helper" ]; then exec realpath "$helper"; fi
exec 9>"$out/lock"
flock 9

if [ ! -e "$libraries/done" ]; then
  mkdir -p "$libraries"
  links=
  for module in CoreGraphics CoreLocation EventKit; do
    # Library evolution makes the enums open, as imported ones are.
    swiftc -enable-library-evolution -suppress-warnings -emit-library -emit-module -module-name "$module" \
      -I "$libraries" -L "$libraries" $links "$standins/$module"/*.swift -o "$libraries/lib$module.so"
    links="$links -l$module"
  done
  touch "$libraries/done"
fi

if [ ! -e "$helper" ]; then
  swiftc -warnings-as-errors -module-name event -I "$libraries" -L "$libraries" \
    -lEventKit -lCoreGraphics -lCoreLocation "$sources"/*.swift "$standins"/Darwin/*.swift -o "$helper.bin"
  if [ -n "$root" ]; then
    system=$(echo "$root"/usr/lib/*-linux-gnu)
    loader=$(echo "$system"/ld-linux-*.so.*)
    run="exec '$loader' --library-path '$system:$root/usr/libexec/swift/lib/swift/linux:$(realpath "$libraries")'"
  else
    run="LD_LIBRARY_PATH='$(realpath "$libraries")' exec"
  fi
  # shellcheck disable=SC2016
  printf '#!/bin/sh\nSTANDIN_EXECUTABLE="$0" SWIFT_BACKTRACE=enable=no %s %s "$@"\n' "$run" "'$(realpath "$helper.bin")'" >"$helper.new"
  chmod +x "$helper.new"
  mv "$helper.new" "$helper"
fi
realpath "$helper"
