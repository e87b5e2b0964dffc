// Package wire holds the messages between the embedded cluster's processes.
//
// The launcher starts the supervisor, which starts the cluster's program. A Config
// travels down on standard input, and Reports travel up on standard output.
package wire

// The subcommands of wfconform-sandbox that the launcher uses.
const (
	CommandCheck     = "check"
	CommandSupervise = "supervise"
	CommandIsolate   = "isolate"
)

// KubeconfigName is the administrator's kubeconfig, inside Workspace.Dir.
const KubeconfigName = "kubeconfig"

// Config describes the cluster to run.
type Config struct {
	Program     string
	Sandbox     string
	Images      []Image
	ShellImages []string
	// HostShell maps busybox to the host's own tools even if the host has a busybox.
	HostShell bool
	// Workspace is filled in by the supervisor.
	Workspace Workspace
}

// Image is a container image, which has either Files or a Root.
type Image struct {
	Name  string
	Files map[string]string
	// Root is a folder with an unpacked image. The rest is from its configuration.
	Root                 string
	Entrypoint, Cmd, Env []string
	User, Dir            string
}

// Workspace is a cluster's folder and cgroup: all that it leaves on the machine once its processes are gone.
type Workspace struct {
	Dir string
	// Cgroup is the folder of a memory cgroup, or empty if none could be had.
	Cgroup string
}

// Report is one piece of news for the launcher. One field is set.
type Report struct {
	Workspace *Workspace `json:",omitempty"`
	Ready     bool       `json:",omitempty"`
	Failure   string     `json:",omitempty"`
}

// The annotations of a pod by which the harness orders a fault of the node.
const (
	// OrderKill names a container to kill. It is obeyed once for each value.
	OrderKill = "wfconform/kill"
	// OrderEvict evicts the pod as if the node were short of memory.
	OrderEvict = "wfconform/evict"
	// OrderVanish kills the pod, and ends all reports on it.
	OrderVanish = "wfconform/vanish"
)
