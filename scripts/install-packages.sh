#!/usr/bin/env bash
# Installs those of the named Debian packages that are missing, after saying which they are and what they are for.
#   scripts/install-packages.sh 'The private desktop' xvfb openbox
set -euo pipefail

purpose=$1
shift
if ! command -v dpkg-query >/dev/null; then
  echo "$purpose needs the equivalents of these Debian packages: $*" >&2
  exit 0
fi

# Debian 13 and Ubuntu 24.04 added t64 to the names of some libraries.
installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/t64$//; s/^installed //p')
missing=()
for name in "$@"; do
  grep -qxF "$name" <<<"$installed" || missing+=("$name")
done
((${#missing[@]} > 0)) || exit 0

as_root=(env)
((EUID == 0)) || as_root=(sudo env)
echo "$purpose needs these system packages, which will now be installed with apt-get, as root: ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq >&2
for index in "${!missing[@]}"; do
  if apt-cache show "${missing[index]}t64" >/dev/null 2>&1; then missing[index]+=t64; fi
done
"${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
