#!/usr/bin/env bash
# base.sh ARCHIVE: installs the node's Debian packages and packs them into ARCHIVE.
set -euo pipefail

archive=$1
# The release fixes containerd at 1.6, which Kubernetes supports up to 1.37.
release=bookworm
packages=(
  systemd systemd-sysv dbus containerd runc containernetworking-plugins
  iptables conntrack iproute2 procps kmod curl ca-certificates busybox-static
)

command -v debootstrap >/dev/null || { echo "node-files: install debootstrap first" >&2; exit 2; }
[[ $EUID == 0 ]] || { echo "node-files: debootstrap needs root" >&2; exit 2; }

# With no mirror at all, debootstrap takes its own default.
mirror=${DEBIAN_MIRROR:-}
if [[ -z $mirror ]] && command -v apt-get >/dev/null; then
  # shellcheck disable=SC2016 # apt expands the field.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
fi

root=$(mktemp -d "$archive.XXXXXX")
trap 'rm -rf --one-file-system "$root" "$archive.part"' EXIT
chmod 755 "$root"

# In a mount namespace of its own, an interrupted debootstrap leaves nothing mounted.
unshare --mount debootstrap --variant=minbase --include="$(IFS=,; echo "${packages[*]}")" \
  "$release" "$root" ${mirror:+"$mirror"}

rm -rf "$root"/var/cache/apt/archives/*.deb "$root"/var/lib/apt/lists/* "$root"/usr/share/{info,locale,man}
tar -C "$root" --numeric-owner --exclude='./dev/*' -cf "$archive.part" .
mv "$archive.part" "$archive"
