#!/usr/bin/env bash
# image.sh FOLDER IMAGE: builds the node image from FOLDER, unless Docker has it up to date. Needs no network.
set -euo pipefail

files=$(cd "$1" && pwd)
image=$2
cd "$(dirname "$0")"
label=wfconform.inputs

docker ps --quiet >/dev/null || { echo "node-image: needs a running Docker engine" >&2; exit 2; }

inputs=$({ find Dockerfile build rootfs -type f -exec cksum {} +; cd "$files"; cksum base.tar bin/*; } | sort | cksum)
inputs=${inputs%% *}
built=$(docker image inspect --format "{{index .Config.Labels \"$label\"}}" "$image" 2>/dev/null) || true
[[ $built != "$inputs" ]] || exit 0

# The modes must not depend on the umask of the checkout.
tar -c --owner=0 --group=0 --mode=u=rwX,go=rX Dockerfile build rootfs -C "$files" base.tar bin |
  docker build --force-rm --network none --label "$label=$inputs" --tag "$image" -
