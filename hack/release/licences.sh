#!/usr/bin/env bash
# licences.sh FILE PACKAGE...
# Gathers into FILE the licences of the modules that the packages link, which ask to be passed on.
set -euo pipefail
out=$1
shift

go list -buildvcs=false -deps -f '{{if .Standard}}Go {{.Root}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Dir}}{{end}}' "$@" |
  LC_ALL=C sort -u | while read -r module dir; do
    files=$(find "$dir/" -maxdepth 1 ! -type d | grep -iE '/(licen[cs]e|copying|notice)([.-][^/]*)?$' | LC_ALL=C sort) ||
      { echo "found no licence of $module in $dir" >&2; continue; }
    while read -r file; do
      printf '==== %s: %s ====\n\n%s\n\n\n' "$module" "${file##*/}" "$(cat "$file")"
    done <<<"$files"
  done >"$out"
