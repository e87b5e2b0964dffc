//go:build linux

package container

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

const namespaces = unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWUTS | unix.CLONE_NEWIPC

// Spawn starts Init in new namespaces as a child of the Runtime, and leaves, so
// that a running container costs no extra process. args are the user and group.
func Spawn(args []string) int {
	control := controlSocket()
	if len(args) != 2 {
		return refuse(control, errors.New("expected a user and a group"))
	}
	uid, uidErr := strconv.Atoi(args[0])
	gid, gidErr := strconv.Atoi(args[1])
	if err := errors.Join(uidErr, gidErr); err != nil {
		return refuse(control, err)
	}
	pid, err := syscall.ForkExec("/proc/self/exe", []string{os.Args[0], CommandInit}, &syscall.ProcAttr{
		Env:   os.Environ(),
		Files: []uintptr{0, 1, 2, controlFD},
		Sys: &syscall.SysProcAttr{
			Cloneflags:  unix.CLONE_PARENT | unix.CLONE_NEWUSER | namespaces,
			UidMappings: MapTo(uid, 0),
			GidMappings: MapTo(gid, 0),
			AmbientCaps: []uintptr{unix.CAP_SYS_ADMIN, unix.CAP_SETPCAP, unix.CAP_DAC_OVERRIDE},
			Setsid:      true,
		},
	})
	if err != nil {
		return refuse(control, fmt.Errorf("make the container's namespaces: %w", err))
	}
	_ = json.NewEncoder(control).Encode(reply{PID: pid})
	return 0
}

// Init builds the container around itself and becomes its command. It returns only on failure.
func Init() int {
	runtime.LockOSThread() // Capabilities belong to a thread.
	control := controlSocket()
	var spec Spec
	if err := json.NewDecoder(control).Decode(&spec); err != nil {
		return refuse(control, err)
	}
	return refuse(control, become(spec))
}

func become(spec Spec) error {
	unix.Umask(0o022)
	if err := enterRoot(spec); err != nil {
		return err
	}
	if err := unix.Sethostname([]byte(spec.Hostname)); err != nil {
		return fmt.Errorf("set the host name: %w", err)
	}
	if err := dropPrivileges(); err != nil {
		return fmt.Errorf("drop privileges: %w", err)
	}
	program, err := spec.locate()
	if err != nil {
		return err
	}
	return fmt.Errorf("exec: %q: %w", spec.Args[0], syscall.Exec(program, spec.Args, spec.Env))
}

// dropPrivileges leaves root its rights over files and processes, but none over mounts.
func dropPrivileges() error {
	kept := []uintptr{
		unix.CAP_CHOWN, unix.CAP_DAC_OVERRIDE, unix.CAP_FOWNER, unix.CAP_FSETID,
		unix.CAP_KILL, unix.CAP_SETGID, unix.CAP_SETUID,
	}
	for capability := uintptr(0); ; capability++ {
		if slices.Contains(kept, capability) {
			continue
		}
		err := unix.Prctl(unix.PR_CAPBSET_DROP, capability, 0, 0, 0)
		if errors.Is(err, unix.EINVAL) {
			break // Past the last one.
		}
		if err != nil {
			return err
		}
	}
	return DropInheritedCapabilities()
}

// DropInheritedCapabilities keeps the calling thread's ambient capabilities from the programs it runs.
func DropInheritedCapabilities() error {
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var sets [2]unix.CapUserData
	if err := unix.Capget(&header, &sets[0]); err != nil {
		return err
	}
	sets[0].Inheritable, sets[1].Inheritable = 0, 0
	return unix.Capset(&header, &sets[0])
}

// locate changes to the command's folder, and finds its program by its own PATH.
func (c Command) locate() (string, error) {
	if len(c.Args) == 0 {
		return "", errors.New("no command specified")
	}
	if err := os.Chdir(c.Dir); err != nil {
		return "", err
	}
	name := c.Args[0]
	if strings.Contains(name, "/") {
		return name, nil
	}
	var searchPath string
	for _, variable := range c.Env {
		if value, ok := strings.CutPrefix(variable, "PATH="); ok {
			searchPath = value
		}
	}
	for _, dir := range filepath.SplitList(searchPath) {
		candidate := filepath.Join(dir, name)
		if info, err := os.Stat(candidate); err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0 {
			return candidate, nil
		}
	}
	return "", fmt.Errorf("exec: %q: executable file not found in $PATH", name)
}
