#!/bin/sh
# Runs the `swift` of the Debian beside this script's folder. Of this system's files, it sees only
# the temporary folder and the working folder.
temporary=${TMPDIR:-/tmp}
exec bwrap --bind "$(dirname "$0")/../debian" / --proc /proc --dev /dev \
    --bind "$temporary" "$temporary" --bind "$PWD" "$PWD" /usr/bin/swift "$@"
