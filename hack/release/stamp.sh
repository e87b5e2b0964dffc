#!/bin/sh
# Prints the version of the checkout in the current folder, such as v0.1.0+79b562e41c07 or devel+79b562e41c07.dirty.
# Without git or a repository it prints nothing, and the programs have no stamp.
set -eu
export GIT_OPTIONAL_LOCKS=0

commit=$(git rev-parse --verify HEAD 2>/dev/null) || exit 0
# Source that was unpacked inside another repository must not take that one's commit.
[ -z "$(git rev-parse --show-prefix)" ] || exit 0

tag=$(git -c versionsort.suffix=- tag --points-at HEAD --sort=-version:refname 'v[0-9]*.[0-9]*.[0-9]*' | head -n 1)
changes=$(git status --porcelain)
printf '%s+%.12s%s\n' "${tag:-devel}" "$commit" "${changes:+.dirty}"
