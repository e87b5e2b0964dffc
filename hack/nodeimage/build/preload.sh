#!/bin/bash
# Makes the images that kubeadm expects, and busybox, and stores them in containerd's state.
set -euo pipefail

work=$(mktemp -d)
root=$work/root
ctr=(ctr --namespace k8s.io)

# add FILE...: copies files of this system into the next image, with the libraries that they load.
add() {
  local file
  for file in "$@" $(ldd "$@" 2>/dev/null | grep -oP '(^\t|=> )\K/\S+' | sort -u); do
    install -D "$file" "$root$file"
  done
}

# store NAME COMMAND: imports what is in $root as the image NAME, and starts afresh.
store() {
  local digest
  install -d -m 1777 "$root/tmp"
  tar -C "$root" -cf "$work/layer.tar" .
  digest=$(sha256sum "$work/layer.tar")
  cat >"$work/config.json" <<JSON
{"architecture": "$(dpkg --print-architecture)", "os": "linux",
 "config": {"Env": ["PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"], "Cmd": ["$2"]},
 "rootfs": {"type": "layers", "diff_ids": ["sha256:${digest%% *}"]}}
JSON
  echo "[{\"Config\": \"config.json\", \"RepoTags\": [\"$1\"], \"Layers\": [\"layer.tar\"]}]" >"$work/manifest.json"
  tar -C "$work" -c layer.tar config.json manifest.json | "${ctr[@]}" images import --no-unpack -
  rm -r "$root"
}

add_iptables() {
  add /usr/sbin/xtables-nft-multi /usr/sbin/conntrack /usr/lib/*/xtables/*.so
  for name in ip{,6}tables{,-save,-restore}; do
    ln -s xtables-nft-multi "$root/usr/sbin/$name"
  done
}

add_busybox() {
  install -D /bin/busybox "$root/bin/busybox"
  for name in $(busybox --list | grep -vx busybox); do
    ln -s busybox "$root/bin/$name"
  done
  install -d "$root"/{etc,home,root,var}
  printf '%s\n' root:x:0:0:root:/root:/bin/sh nobody:x:65534:65534:nobody:/home:/bin/false >"$root/etc/passwd"
  printf '%s\n' root:x:0: nobody:x:65534: >"$root/etc/group"
}

containerd --log-level error &
containerd=$!
timeout 120 sh -c 'until ctr version >/dev/null 2>&1; do sleep 0.2; done'

images=$(/build/bin/kubeadm config images list --kubernetes-version "$(/build/bin/kubeadm version --output short)")
for image in $images; do
  program=${image##*/}
  program=${program%:*}
  case $program in
    coredns) continue ;;
    kube-proxy) add_iptables ;;
    pause) grep -qF "\"$image\"" /etc/containerd/config.toml || { echo "set containerd's sandbox_image to $image" >&2; exit 1; } ;;
  esac
  install -D "/build/bin/$program" "$root/usr/local/bin/$program"
  store "$image" "$program"
done
add_busybox
store docker.io/library/busybox:latest sh

kill "$containerd"
wait "$containerd"
rm -r "$work"
