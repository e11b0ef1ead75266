#!/usr/bin/env bash
# Runs a Windows program under Wine, on a C: drive that is made for this run. This machine's files are on Z:.
#   scripts/under-wine.sh node.exe script.js
set -euo pipefail

work=$(mktemp -d)
export HOME=$work WINEPREFIX=$work/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=' LANG=C.UTF-8 LC_ALL=C.UTF-8
unset DISPLAY WAYLAND_DISPLAY XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME
# This ends only the programs on that drive.
trap 'wineserver -k || true; wineserver -w; rm -rf "$work"' EXIT

if ! { wine wineboot -i && wine winecfg -v win10; } >"$work/output" 2>&1; then
  cat "$work/output" >&2
  echo 'Wine could not set up its drive.' >&2
  exit 1
fi

# Under Wine, Node cannot write to a Unix pipe, so its output goes through a file.
status=0
wine "$@" </dev/null >"$work/output" 2>&1 || status=$?
cat "$work/output"
exit $status
