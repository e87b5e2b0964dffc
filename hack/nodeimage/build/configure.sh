#!/bin/bash
# Turns a plain Debian system into one that boots inside a container.
set -euo pipefail

systemctl enable containerd.service kubelet.service pod-routes.service

# The kernel, its devices and the console belong to the host.
systemctl mask \
  systemd-udevd.service systemd-udevd-{control,kernel}.socket systemd-udev-trigger.service \
  systemd-binfmt.service proc-sys-fs-binfmt_misc.{automount,mount} \
  systemd-modules-load.service modprobe@.service kmod-static-nodes.service systemd-sysctl.service \
  getty.target getty@.service console-getty.service systemd-logind.service \
  systemd-timesyncd.service systemd-pstore.service systemd-random-seed.service \
  systemd-journald-audit.socket sys-kernel-{config,debug,tracing}.mount \
  systemd-tmpfiles-{setup,setup-dev,clean}.service systemd-tmpfiles-clean.timer timers.target

# Each node makes its own.
rm -f /etc/machine-id /var/lib/dbus/machine-id
mkdir -p /etc/kubernetes/manifests /etc/cni/net.d
