// Package wire holds the messages between the embedded cluster's processes.
//
// The launcher starts the keeper, which starts the cluster's program. A Config
// travels down on standard input, and Reports travel up on standard output.
package wire

// The subcommands of wfconform-sandbox that the launcher uses.
const (
	CommandCheck   = "check"
	CommandKeep    = "keep"
	CommandIsolate = "isolate"
)

// KubeconfigName is the administrator's kubeconfig, inside Footprint.Dir.
const KubeconfigName = "kubeconfig"

// Config describes the cluster to run.
type Config struct {
	Program     string
	Sandbox     string
	Images      []Image
	ShellImages []string
	// HostShell maps busybox to the host's own tools even if the host has a busybox.
	HostShell bool
	// Footprint is filled in by the keeper.
	Footprint Footprint
}

// Image is a container image made of local files.
type Image struct {
	Name       string
	Files      map[string]string
	Entrypoint []string
}

// Footprint is all that a cluster leaves on the machine once its processes are gone.
type Footprint struct {
	Dir string
	// Cgroup is the folder of a memory cgroup, or empty if none could be had.
	Cgroup string
}

// Report is one piece of news for the launcher. One field is set.
type Report struct {
	Footprint *Footprint `json:",omitempty"`
	Ready     bool       `json:",omitempty"`
	Failure   string     `json:",omitempty"`
}
