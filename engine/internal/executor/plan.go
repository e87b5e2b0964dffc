// Package executor runs inside a step's pod. An init container installs it with the pod's [Plan]. It then
// runs as the first process of main, enforces the plan's deadline, and sends a [Report] of the outputs.
//
// Every pod starts it, so it imports only the standard library.
package executor

import "time"

// Where the executor's files are.
const (
	// ImagePath is the program in the executor's image.
	ImagePath = "/bin/wfconform-executor"
	// Dir is the volume that the init container shares with main.
	Dir = "/var/run/wfconform"
	// InstalledPath is the program in main.
	InstalledPath = Dir + "/executor"
	// ScriptPath holds a script template's source, and is the last argument of its command.
	ScriptPath = Dir + "/script"
)

// PodUIDVariable is the environment variable that gives the executor its pod's UID, which names its report.
const PodUIDVariable = "WFCONFORM_POD_UID"

// ContainerVariable is the environment variable that tells the executor which container of a set it is in.
const ContainerVariable = "WFCONFORM_CONTAINER"

// FailurePrefix starts main's termination message when the executor failed, rather than the user's command.
const FailurePrefix = "wfconform-executor: "

// FailureCode is the exit code when the executor cannot start the command or report its outputs.
const FailureCode = 64

// MaxOutputBytes is how much of the end of standard output is kept, and the largest output file.
const MaxOutputBytes = 256 << 10

// Limit is a setting that can kill a pod.
type Limit string

// The limits.
const (
	MaxDuration      Limit = "retryStrategy.backoff.maxDuration"
	WorkflowDeadline Limit = "the workflow's activeDeadlineSeconds"
	TemplateDeadline Limit = "the template's activeDeadlineSeconds"
	TemplateTimeout  Limit = "the template's timeout"
)

// Plan is what the executor does besides running main's command.
type Plan struct {
	// Script is the content of [ScriptPath], if any.
	Script string `json:"script,omitempty"`
	// Outputs are the template's output parameters.
	Outputs []Output `json:"outputs,omitempty"`
	// CaptureResult asks for standard output.
	CaptureResult bool `json:"captureResult,omitempty"`
	// ResultPath, if set, is a file that is reported in place of standard output.
	ResultPath string `json:"resultPath,omitempty"`
	// ResultUnused says that the result is kept although no step refers to it.
	ResultUnused bool `json:"resultUnused,omitempty"`
	// Deadline, unless zero, is when the command gets SIGTERM. SIGKILL follows after GraceSeconds.
	Deadline      time.Time `json:"deadline,omitzero"`
	DeadlineCause Limit     `json:"deadlineCause,omitempty"`
	GraceSeconds  int64     `json:"graceSeconds,omitempty"`
	// ActiveDeadlineCause is the limit behind the pod's activeDeadlineSeconds, which the kubelet enforces.
	ActiveDeadlineCause Limit `json:"activeDeadlineCause,omitempty"`
	// Set is nil unless the pod runs a containerSet. Only its container named main has outputs.
	Set *Set `json:"set,omitempty"`
	// Keep is nil unless the pod saves artifacts or logs.
	Keep *Keep `json:"keep,omitempty"`
	// Workflow owns the report.
	Workflow Owner `json:"workflow"`
}

// Set is how the containers of a set take turns.
type Set struct {
	// Dependencies lists, by container, those that must have succeeded first.
	Dependencies map[string][]string `json:"dependencies,omitempty"`
	// Tries is how often a failing command runs, with Pause in between. Default: once.
	Tries int           `json:"tries,omitempty"`
	Pause time.Duration `json:"pause,omitempty"`
}

// Reports says whether the executor sends a [Report] before it exits.
func (p *Plan) Reports() bool {
	for _, output := range p.Outputs {
		if output.Path != "" {
			return true
		}
	}
	return p.CaptureResult
}

// Output is one output parameter. The executor reads Path; the rest is for the engine.
type Output struct {
	Name string `json:"name"`
	// Path is the file to collect, relative to the working directory. It is empty for a constant.
	Path string `json:"path,omitempty"`
	// Default is the value of a constant, or of a file that is missing.
	Default    *string `json:"default,omitempty"`
	GlobalName string  `json:"globalName,omitempty"`
}

// Owner identifies a Workflow.
type Owner struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	UID       string `json:"uid"`
}

// Report is what a command left behind, whatever its exit code. The engine trims final newlines,
// applies defaults and judges missing files.
type Report struct {
	// Stdout is the last [MaxOutputBytes] of standard output, if the plan asked for it.
	Stdout string `json:"stdout,omitempty"`
	// Files maps the name of each output whose file exists to its content.
	Files map[string]string `json:"files,omitempty"`
	// Problem says why an existing file could not be collected.
	Problem string `json:"problem,omitempty"`
}
