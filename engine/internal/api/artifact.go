package api

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/artifact"
)

// Artifact is a file or a folder that a template takes or gives, or a description of where to find it.
type Artifact struct {
	Name string `json:"name"`
	// Path is where it is in the container.
	Path string `json:"path,omitempty"`
	// Mode is set on an input's path, and with RecurseMode on all that is under it.
	Mode        *int32 `json:"mode,omitempty"`
	RecurseMode bool   `json:"recurseMode,omitempty"`

	artifact.Location `json:",inline"`
	// From is a tag, and FromExpression an expression, that names another artifact. SubPath picks a part of that one.
	From           string `json:"from,omitempty"`
	FromExpression string `json:"fromExpression,omitempty"`
	SubPath        string `json:"subPath,omitempty"`

	Archive    *artifact.Archive `json:"archive,omitempty"`
	Optional   bool              `json:"optional,omitempty"`
	GlobalName string            `json:"globalName,omitempty"`
	ArtifactGC *ArtifactGC       `json:"artifactGC,omitempty"`
	// Deleted is set in a status, once the artifact has been collected.
	Deleted bool `json:"deleted,omitempty"`
}

// CheckPath refuses a path that climbs out of a folder that it names, as one with a parameter in it could.
func (a Artifact) CheckPath() error {
	if a.Path == "" {
		return errors.New("path is required")
	}
	parts := strings.Split(a.Path, "/")
	if first := slices.IndexFunc(parts, func(part string) bool { return part != ".." && part != "." }); first >= 0 && slices.Contains(parts[first:], "..") {
		return fmt.Errorf("path '%s' may not climb out of a folder with '..'", a.Path)
	}
	return nil
}

// Artifacts is a list of artifacts with distinct names.
type Artifacts []Artifact

// Get returns the artifact with the given name, or nil.
func (as Artifacts) Get(name string) *Artifact {
	for i := range as {
		if as[i].Name == name {
			return &as[i]
		}
	}
	return nil
}

// RepositoryRef names a key of a ConfigMap that describes an artifact repository.
type RepositoryRef struct {
	ConfigMap string `json:"configMap,omitempty"`
	Key       string `json:"key,omitempty"`
}

// RepositoryStatus is the repository that a workflow was given when it started.
type RepositoryStatus struct {
	RepositoryRef `json:",inline"`
	Namespace     string `json:"namespace,omitempty"`
	// Default says that it is the installation's.
	Default    bool              `json:"default,omitempty"`
	Repository artifact.Location `json:"artifactRepository,omitzero"`
}

// Repository returns where the workflow's artifacts go unless they say otherwise. It is not set if there is none.
func (w *Workflow) Repository() artifact.Location {
	if w.Status.Repository == nil {
		return artifact.Location{}
	}
	return w.Status.Repository.Repository
}
