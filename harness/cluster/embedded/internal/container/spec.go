//go:build linux

// Package container runs a command as PID 1 of new user, mount, PID, UTS and
// IPC namespaces.
//
// Runtime is the caller's side. It must run as root of a user namespace, which
// lets it enter its containers later. Spawn, Init and Enter are the other side,
// and run in the small sandbox program: making a user namespace takes a full
// fork, which is slow in a process as large as the API server.
package container

import (
	"encoding/json"
	"os"
	"syscall"
)

// The subcommands of the sandbox program that Runtime uses.
const (
	CommandSpawn = "container-spawn"
	CommandInit  = "container-init"
	CommandEnter = "container-enter"
)

// The descriptors that the sandbox program inherits.
const (
	controlFD = 3
	targetFD  = 4
)

// Spec describes a container.
type Spec struct {
	Command
	Hostname     string
	Root         Root
	ReadOnlyRoot bool
}

// Command is a process to run in a container.
type Command struct {
	Args     []string
	Env      []string
	Dir      string
	UID, GID int
}

// Root is a container's file system. What is written to it stays in a private tmpfs.
type Root struct {
	// Base is a folder whose files it starts with. Default: it starts empty.
	Base string
	Dirs []string
	// Files maps a path to its content.
	Files map[string]string
	// Links maps the path of a symbolic link to what it points at.
	Links  map[string]string
	Mounts []Mount
}

// Mount shows a file or folder of the host in a container.
type Mount struct {
	Source, Target string
	Writable       bool
}

// reply is what the sandbox program says on the control socket.
type reply struct {
	PID   int
	Error string
}

func controlSocket() *os.File {
	syscall.CloseOnExec(controlFD)
	return os.NewFile(controlFD, "control")
}

// refuse sends err to the Runtime, and returns the status to exit with.
func refuse(control *os.File, err error) int {
	_ = json.NewEncoder(control).Encode(reply{Error: err.Error()})
	return 1
}

// MapTo maps one id inside a new user namespace to one outside it.
func MapTo(inside, outside int) []syscall.SysProcIDMap {
	return []syscall.SysProcIDMap{{ContainerID: inside, HostID: outside, Size: 1}}
}

// ExitCode renders a wait status as a shell does.
func ExitCode(status syscall.WaitStatus) int {
	if status.Signaled() {
		return 128 + int(status.Signal())
	}
	return status.ExitStatus()
}
