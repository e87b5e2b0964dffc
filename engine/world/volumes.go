package world

import (
	"fmt"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/world/internal/memfs"
)

func volumeOf(object *corev1.Pod, name string) *corev1.Volume {
	if i := slices.IndexFunc(object.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == name }); i >= 0 {
		return &object.Spec.Volumes[i]
	}
	return nil
}

// mountVolumes reports whether a real volume might hold files that the simulated one does not.
func (c *container) mountVolumes(files *memfs.FS) (opaque bool, err error) {
	p := c.pod
	if err := c.listMounts(files); err != nil {
		return false, err
	}
	for _, mount := range c.spec.VolumeMounts {
		if p.isUnknownInput(mount) {
			opaque = true
			continue
		}
		spec := volumeOf(p.object, mount.Name)
		if p.volumes[mount.Name] == nil {
			if p.volumes[mount.Name], err = c.newVolume(spec); err != nil {
				return false, err
			}
		}
		if err := files.Mount(path.Join("/", mount.MountPath), p.volumes[mount.Name], mount.SubPath); err != nil {
			return false, fmt.Errorf("mounting %s: %w", mount.Name, err)
		}
		known := spec.EmptyDir != nil || spec.ConfigMap != nil || spec.Secret != nil || spec.VolumeSource == corev1.VolumeSource{}
		opaque = opaque || mount.MountPath != executor.Dir && (!known || p.guessed)
	}
	return opaque && p.w.options.Lenient, nil
}

func (c *container) listMounts(files *memfs.FS) error {
	table := []byte("overlay / overlay rw 0 0\n")
	for _, mount := range c.spec.VolumeMounts {
		mode := "rw"
		if mount.ReadOnly {
			mode = "ro"
		}
		table = fmt.Appendf(table, "/dev/vda %s ext4 %s 0 0\n", path.Join("/", mount.MountPath), mode)
	}
	if err := files.WriteFile("/proc/mounts", table); err != nil {
		return fmt.Errorf("listing the mounts: %w", err)
	}
	return nil
}

func (c *container) newVolume(spec *corev1.Volume) (*memfs.Volume, error) {
	var (
		entries map[string]string
		items   []corev1.KeyToPath
		err     error
	)
	switch {
	case spec.PersistentVolumeClaim != nil:
		return c.pod.w.lastingVolume("claim " + spec.PersistentVolumeClaim.ClaimName), nil
	case spec.HostPath != nil:
		return c.pod.w.lastingVolume("path " + spec.HostPath.Path), nil
	case spec.ConfigMap != nil:
		items = spec.ConfigMap.Items
		entries, err = c.entries("configmap", spec.ConfigMap.Name, spec.ConfigMap.Optional)
	case spec.Secret != nil:
		items = spec.Secret.Items
		entries, err = c.entries("secret", spec.Secret.SecretName, spec.Secret.Optional)
	}
	if err != nil {
		return nil, err
	}
	if items == nil {
		for key := range entries {
			items = append(items, corev1.KeyToPath{Key: key, Path: key})
		}
	}
	volume := memfs.NewVolume()
	for _, item := range items {
		if err := memfs.Of(volume).WriteFile(path.Join("/", item.Path), []byte(entries[item.Key])); err != nil {
			return nil, fmt.Errorf("filling volume %s: %w", spec.Name, err)
		}
	}
	return volume, nil
}

// lastingVolume outlives pods, so that steps can pass files through it.
func (w *World) lastingVolume(key string) *memfs.Volume {
	if w.claims[key] == nil {
		w.claims[key] = memfs.NewVolume()
	}
	return w.claims[key]
}
