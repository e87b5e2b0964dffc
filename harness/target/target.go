// Package target reads target files, which tell the harness all that it knows about an engine.
package target

import (
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/scenario"
)

// The type of a target document.
const (
	APIVersion = "wfconform/v1"
	Kind       = "Target"
)

// Target describes an engine.
type Target struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	// Extends is a built-in target's name, or a file's path from this file.
	Extends string `json:"extends"`
	Name    string `json:"name"`
	// Vendor is who makes the engine. A file that gives another name does not inherit it.
	Vendor string `json:"vendor"`
	// Version is what reports show.
	Version string `json:"version"`
	// BasedOn is the release that version ranges are matched against. Default: Version.
	BasedOn string `json:"basedOn"`
	// Line is the line of the API, such as 4.1, that the engine should conform to. Default: that of BasedOn.
	Line string `json:"line"`
	// EngineDir is the folder of the engine's programs, from this file. --engine-dir replaces it.
	EngineDir string `json:"engineDir"`
	// ReactionTime is how long the engine may take to answer a change. Default: 1s.
	ReactionTime  scenario.Duration `json:"reactionTime"`
	Features      []Feature         `json:"features"`
	KnownFailures []KnownFailure    `json:"knownFailures"`

	// Published stands in for the engine folder, if there is none.
	Published []Published `json:"published"`

	// Images are what the engine's pods run.
	Images []programs.Image `json:"images"`
	Setup  Setup            `json:"setup"`
	Start  Start            `json:"start"`
	// Actions gives the client command of each user action, by verb.
	Actions map[string]Action `json:"actions"`
	// ClientEnv is added to the environment of every action.
	ClientEnv map[string]string `json:"clientEnv"`
	// InheritEnv names further variables that the client and a local controller get from the shell. A name may end in *.
	InheritEnv []string `json:"inheritEnv"`
	Overlay    Overlay  `json:"overlay"`
	Limits     Limits   `json:"limits"`
	// ControllerPods finds the controller of an installed engine, so that a report can name its image.
	ControllerPods Pods `json:"controllerPods"`
	// Public are values in the target's files that are no secret. A report hides any that may be one.
	Public []string `json:"public"`

	variables Variables
	// fetched has the path of each published file that is on this machine, by its name.
	fetched map[string]string
	// renames are pairs that turn the names of images in manifests into the published ones.
	renames []string
	// layers are the files that make up the target, the most basic first.
	layers []format.Document
}

// Feature is an extended feature that the engine claims.
type Feature struct {
	Name     string   `json:"name"`
	Versions Versions `json:"versions"`
}

// Setup is what the harness applies to a cluster that it made, in this order.
type Setup struct {
	// CRDs are searched for CustomResourceDefinitions, and all else in them is ignored.
	CRDs    []Source `json:"crds"`
	Cluster []Source `json:"cluster"`
	// Namespace is what each namespace that runs workflows needs.
	Namespace []Source `json:"namespace"`
}

// Start says how the controller starts. With no field it must be installed already.
type Start struct {
	Local *Local `json:"local"`
	// Manifests run it in the cluster.
	Manifests []Source `json:"manifests"`

	// Install are manifests of the whole engine. They replace the controller and the images of the target that this one extends.
	Install []Source `json:"install"`
	// Kustomize is a folder to build, in place of Install.
	Kustomize string `json:"kustomize"`
	// Helm is a chart to render, in place of Install.
	Helm *Helm `json:"helm"`
	// Deployment says which of the installation's Deployments is the controller, and how a scenario gets a copy of its own.
	Deployment *Deployment `json:"deployment"`
}

// Local is a controller that runs as a process of this machine.
type Local struct {
	Command []string          `json:"command"`
	Env     map[string]string `json:"env"`
	// IsolateNetwork runs it in a network namespace that reaches only the cluster.
	IsolateNetwork *bool `json:"isolateNetwork"`
	// Namespaced are further arguments that keep it to ${namespace}, so that several can run side by side.
	Namespaced []string `json:"namespaced"`
	// Settings are those that a scenario may ask for, by name.
	Settings map[string]Setting `json:"settings"`
}

// Setting says how to start the controller with a scenario's `${value}`.
type Setting struct {
	Args []string          `json:"args"`
	Env  map[string]string `json:"env"`
	// Manifests are applied first.
	Manifests []Source `json:"manifests"`
}

// Action is the client command of a user action.
type Action struct {
	Command []string `json:"command"`
	// Options gives the arguments to add for each option that the client has.
	Options map[string][]string `json:"options"`
}

// Pods selects some pods.
type Pods struct {
	// Namespace is theirs. Default: the run's, or else any.
	Namespace string `json:"namespace"`
	// Selector is one of labels, as kubectl's -l takes it.
	Selector string `json:"selector"`
}

// Limits are those of the installation. Zero or absent means none.
type Limits struct {
	// Parallelism is how many workflows the controller runs at once.
	Parallelism int `json:"parallelism"`
	// Retention is how many finished workflows it keeps.
	Retention *int `json:"retention"`
}

// Source is a manifest file, or a folder of them.
type Source struct {
	path string
	// from is the target file that names it.
	from origin
	// objects, if there are any, stand in place of a path.
	objects []*unstructured.Unstructured
}

// UnmarshalText reads the path.
func (s *Source) UnmarshalText(text []byte) error {
	s.path = string(text)
	return nil
}

// Reaction is ReactionTime with its default applied.
func (t *Target) Reaction() time.Duration {
	if t.ReactionTime == 0 {
		return time.Second
	}
	return time.Duration(t.ReactionTime)
}

// Scale is by how much marked durations stretch: fixtures are written for a reaction time of one second.
func (t *Target) Scale() int { return int((t.Reaction() + time.Second - 1) / time.Second) }
