#!/usr/bin/env bash
# programs.sh FOLDER: compiles the node's Kubernetes programs into FOLDER.
set -euo pipefail

mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/programs"

version=$(go list -m -f '{{.Version}}' k8s.io/kubernetes)
IFS=. read -r major minor _ <<<"${version#v}"
flags="-s -w"
for package in k8s.io/component-base/version k8s.io/client-go/pkg/version; do
  flags+=" -X $package.gitVersion=$version -X $package.gitMajor=$major -X $package.gitMinor=$minor"
done

# Only the linker's flags differ from those of "make build", so the two share compiled packages.
CGO_ENABLED=0 GOOS=linux go build -buildvcs=false -ldflags "$flags" -o "$out/" tool ./etcd ./pause
