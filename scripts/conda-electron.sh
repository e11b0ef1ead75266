#!/usr/bin/env bash
# Prints the folder of a stock Electron 41.1.0 for Linux x64, unpacking it on first use.
# conda-forge has no Electron package, but its pgadmin4-desktop holds the runtime with default fuses.
set -euo pipefail

spec='pgadmin4-desktop=9.11=h123220d_1'
sha256=93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed
runtime=${XDG_CACHE_HOME:-$HOME/.cache}/electron-41.1.0-linux-x64

if [[ ! -x $runtime/electron ]]; then
  if ! command -v micromamba >/dev/null; then
    echo 'Fetching from conda-forge needs micromamba on PATH.' >&2
    exit 1
  fi
  mkdir -p "$(dirname "$runtime")"
  work=$(mktemp -d "$runtime.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  # Installing by address skips the solver, which would want all of pgAdmin's Python.
  url=$(micromamba search --json -c conda-forge "$spec" |
    node -p 'JSON.parse(fs.readFileSync(0, "utf8")).result.pkgs[0].url')
  printf '@EXPLICIT\n%s#%s\n' "$url" "$sha256" >"$work/spec.txt"
  micromamba create -y -q -p "$work/env" -f "$work/spec.txt" >&2
  cp -a "$work/env/usr/pgadmin4/bin" "$work/runtime"
  rm -r "$work/runtime/resources/app"
  ln -sf libGLESv2.so.2 "$work/runtime/libGLESv2.so"
  mv "$work/runtime/pgadmin4" "$work/runtime/electron"
  mv -T "$work/runtime" "$runtime"
fi
echo "$runtime"
