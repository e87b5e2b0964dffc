//go:build linux

package image

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/container"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/wire"
)

// shellRoot stands in for the busybox image.
func shellRoot(config wire.Config) (container.Root, error) {
	root := container.Root{
		Dirs: []string{"/tmp", "/root", "/home", "/var"},
		Files: map[string]string{
			"/etc/passwd": "root:x:0:0:root:/root:/bin/sh\nnobody:x:65534:65534:nobody:/home:/bin/false\n",
			"/etc/group":  "root:x:0:\nnobody:x:65534:\n",
		},
	}
	busybox, applets := findBusybox()
	if config.HostShell || busybox == "" {
		root.Mounts = container.HostPaths("/bin", "/sbin", "/usr", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")
		return root, nil
	}
	bin := filepath.Join(config.Workspace.Dir, "busybox")
	if err := installBusybox(busybox, applets, bin); err != nil {
		return root, err
	}
	root.Links = map[string]string{"/usr/bin/env": "/bin/env"}
	root.Mounts = []container.Mount{{Source: bin, Target: "/bin"}}
	if isDynamic(busybox) {
		root.Mounts = append(root.Mounts, hostLibraries()...)
	}
	return root, nil
}

// findBusybox returns "" unless the host has a busybox that works and includes a shell.
func findBusybox() (program string, applets []string) {
	program, err := exec.LookPath("busybox")
	if err != nil {
		return "", nil
	}
	list, err := exec.Command(program, "--list").Output()
	if applets = strings.Fields(string(list)); err != nil || !slices.Contains(applets, "sh") {
		return "", nil
	}
	return program, applets
}

func installBusybox(program string, applets []string, bin string) error {
	content, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	if err := errors.Join(os.Mkdir(bin, 0o755), os.WriteFile(filepath.Join(bin, "busybox"), content, 0o755)); err != nil {
		return err
	}
	for _, applet := range applets {
		if err := os.Symlink("busybox", filepath.Join(bin, applet)); err != nil && !errors.Is(err, os.ErrExist) {
			return fmt.Errorf("install %s: %w", applet, err)
		}
	}
	return nil
}

func hostLibraries() []container.Mount {
	return container.HostPaths("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache")
}
