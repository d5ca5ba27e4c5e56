#!/bin/sh
# Gets the Cyrus server, which the CalDAV tests start, on a Debian machine. Needs root.
# Its packages are only unpacked, since installing them would also start a mail server.
set -eu

# Not in a home folder, because Cyrus runs its programs as an unprivileged user.
root="${CYRUS_ROOT:-/var/cache/apple-events-mcp/cyrus}"

if [ -e "$root/.ready" ]; then exit 0; fi
if [ "$(id -u)" != 0 ]; then
  echo "Getting Cyrus needs root." >&2
  exit 1
fi

export DEBIAN_FRONTEND=noninteractive
umask 022
mkdir -p "$root/packages"
cd "$root/packages"
apt-get update
apt-get download cyrus-common cyrus-caldav cyrus-imapd
for package in *.deb; do
  dpkg-deb --extract "$package" "$root"
  dpkg-deb --field "$package" Depends | tr , '\n' | sed -n 's/^ *\(lib[^ ]*\).*/\1/p' >>libraries
done
sort -u libraries | xargs apt-get install -y --no-upgrade --no-install-recommends
rm -r "$root/packages"
touch "$root/.ready"
