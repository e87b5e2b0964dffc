package results

import (
	"cmp"
	"slices"
)

// Tested names the very build that a run judged, as a version's name does not.
type Tested struct {
	// Vendor is who makes the engine, as its target says.
	Vendor string `json:"vendor,omitempty"`
	// Images are those that the run installed, or saw in the pods of an installed engine.
	Images []Part `json:"images,omitempty"`
	// Programs are the engine's files on the run's machine. Each digest is that of sha256sum.
	Programs []Part `json:"programs,omitempty"`
	Chart    *Chart `json:"chart,omitempty"`
	// Unseen says why an installed controller's image is not among the Images.
	Unseen string `json:"unseen,omitempty"`
}

// Part is an image or a program of the engine.
type Part struct {
	Name   string `json:"name"`
	Digest string `json:"digest"`
	// SeenIn is InController or InWorkflows for an image that was read from the status of a pod.
	SeenIn string `json:"seenIn,omitempty"`
}

// The pods in which an image can be seen.
const (
	InController = "the controller"
	InWorkflows  = "workflow pods"
)

// Chart is the Helm chart that installed the engine.
type Chart struct {
	Name       string `json:"name"`
	Version    string `json:"version,omitempty"`
	AppVersion string `json:"appVersion,omitempty"`
	// Source is its repository, or "" for a local one.
	Source string `json:"source,omitempty"`
	Digest string `json:"digest,omitempty"`
	// Values are those that replaced its defaults, with a stand-in for each that may be a secret.
	Values map[string]any `json:"values,omitempty"`
}

// Join lists each of the parts once, in order. One name keeps all its digests, as two machines may have had two builds.
func Join(parts ...[]Part) []Part {
	return slices.Compact(slices.SortedFunc(slices.Values(slices.Concat(parts...)), func(a, b Part) int {
		return cmp.Or(cmp.Compare(a.SeenIn, b.SeenIn), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Digest, b.Digest))
	}))
}

// Add takes in what another shard of the run tested.
func (t *Tested) Add(other Tested) {
	t.Images, t.Programs, t.Chart = Join(t.Images, other.Images), Join(t.Programs, other.Programs), cmp.Or(t.Chart, other.Chart)
	if t.Unseen = cmp.Or(t.Unseen, other.Unseen); slices.ContainsFunc(t.Images, func(image Part) bool { return image.SeenIn == InController }) {
		t.Unseen = ""
	}
}
