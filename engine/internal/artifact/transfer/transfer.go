// Package transfer is the work of the two containers that move a pod's artifacts: one loads the inputs before main starts,
// and the other saves the outputs after it has ended.
package transfer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/internal/executor"
)

// Plan is the work of one of the two containers.
type Plan struct {
	Items []Item `json:"items"`
	// Repository completes the locations that have only a key.
	Repository artifact.Location `json:"repository,omitzero"`
	// After lists the containers that must have ended before anything is saved.
	After []string `json:"after,omitempty"`
}

// Item is an artifact, as its node's status has it or will have it.
type Item struct {
	api.Artifact `json:",inline"`
	// Local is its path in the container that moves it.
	Local string `json:"local"`
	// Packed says that the executor leaves it in the form in which it is stored.
	Packed bool `json:"packed,omitempty"`
}

// Where returns an item's complete location.
func (p *Plan) Where(item Item) artifact.Location { return item.InRepository(p.Repository) }

// Load fetches one input. An optional one that the store lacks is no error.
func (p *Plan) Load(ctx context.Context, mover artifact.Mover, item Item) error {
	err := mover.Download(ctx, p.Where(item), item.Archive, item.Local)
	if item.Optional && errors.Is(err, artifact.ErrNotFound) {
		return nil
	}
	if err == nil && item.Mode != nil {
		err = artifact.SetMode(mover.Files, item.Local, fs.FileMode(*item.Mode), item.RecurseMode)
	}
	if err != nil {
		return fmt.Errorf("artifact %s failed to load from %s: %w", item.Name, p.Where(item), err)
	}
	return nil
}

// Save stores one output, and may use dir meanwhile. If the step did not write it, the error wraps [artifact.ErrNotFound].
func (p *Plan) Save(ctx context.Context, mover artifact.Mover, item Item, dir string) (isFolder bool, err error) {
	source := item.Local
	if item.Packed {
		err = problemOf(mover.Files, source)
	} else if !item.Archive.IsNone() {
		source = path.Join(dir, "packed")
		defer func() { _ = mover.Files.RemoveAll(source) }() // It goes with the pod in any case.
		err = artifact.Pack(mover.Files, item.Local, item.Archive, source)
	}
	if entry, problem := mover.Files.Stat(source); err == nil && problem == nil {
		// Under such a key nothing could fetch the file, and its collection would take all that is below.
		if isFolder = entry.Mode.IsDir(); !isFolder && item.Archive.IsNone() && item.S3 != nil && strings.HasSuffix(item.S3.Key, "/") {
			err = errors.New("it is a file, but its key ends with a slash")
		}
	}
	if err == nil {
		err = mover.Upload(ctx, source, p.Where(item))
	}
	switch {
	case errors.Is(err, artifact.ErrNotFound):
		return false, fmt.Errorf("output artifact %s: %s: %w", item.Name, item.Path, err)
	case err != nil:
		return false, fmt.Errorf("artifact %s failed to save to %s: %w", item.Name, p.Where(item), err)
	}
	return isFolder, nil
}

// Listed returns the outputs that were saved, as their node lists them. The key of a folder ends with a slash.
func (p *Plan) Listed(outcome Outcome) (listed api.Artifacts) {
	for i, item := range p.Items {
		if !outcome.Saved(i) {
			continue
		}
		if outcome.marks[i:i+1] == savedFolder && item.S3 != nil {
			item.Location = item.WithKey(strings.TrimRight(item.S3.Key, "/") + "/")
		}
		listed = append(listed, item.Artifact)
	}
	return listed
}

// problemOf returns what kept the executor from packing an output, or nil.
func problemOf(files artifact.Files, kept string) error {
	file, err := files.Open(kept + executor.ProblemSuffix)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // only read
	text, err := io.ReadAll(io.LimitReader(file, maxProblemBytes))
	return errors.Join(errors.New(string(text)), err)
}

// maxProblemBytes leaves room in a termination message, which the kubelet cuts.
const maxProblemBytes = 1000

// Outcome says which items were saved. It travels as the container's termination message, which needs no rights.
type Outcome struct {
	// marks has one character for each item.
	marks string
	// Problem is the first thing that went wrong, or empty.
	Problem string
}

const (
	outcomePrefix              = "saved:"
	saved, savedFolder, missed = "+", "/", "-"
)

// AddSave is [Outcome.Add] for what [Plan.Save] returned.
func (o *Outcome) AddSave(item Item, isFolder bool, err error) {
	if isFolder {
		o.marks += savedFolder
	} else {
		o.Add(item, err)
	}
}

// Add records how the next item fared. A failure does not keep later ones from being saved.
func (o *Outcome) Add(item Item, err error) {
	if err == nil {
		o.marks += saved
		return
	}
	if o.marks += missed; o.Problem == "" && (!item.Optional || !errors.Is(err, artifact.ErrNotFound)) {
		o.Problem = err.Error()
	}
}

// Saved reports whether the item at an index is in the store.
func (o Outcome) Saved(index int) bool {
	return index < len(o.marks) && o.marks[index:index+1] != missed
}

func (o Outcome) String() string {
	return fmt.Sprintf("%s%s\n%.*s", outcomePrefix, o.marks, maxProblemBytes, o.Problem)
}

// ReadOutcome is the reverse of [Outcome.String]. Any other message is all problem.
func ReadOutcome(message string) Outcome {
	rest, ok := strings.CutPrefix(message, outcomePrefix)
	if !ok {
		return Outcome{Problem: message}
	}
	marks, problem, _ := strings.Cut(rest, "\n")
	return Outcome{marks: marks, Problem: problem}
}
