#!/bin/sh
# need.sh CHECK PACKAGE...: installs the Debian packages unless the command CHECK succeeds.
set -eu
sh -c "$1" >/dev/null 2>&1 && exit 0
shift
if ! command -v apt-get >/dev/null; then
    echo "Could not find your system's equivalent of: $*. See the README if what follows fails." >&2
    exit 0
fi
[ "$(id -u)" = 0 ] && as_root=env || as_root="sudo env"
$as_root apt-get update -qq
$as_root DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
