package executor

import (
	"errors"
	"io"
	"path"
	"strconv"

	"github.com/wfconform/wfconform/engine/internal/artifact"
)

// Keep is what the executor leaves in [Dir] for the container that uploads it. So the store's keys stay out of the user's container.
type Keep struct {
	// Outputs are the artifacts that only main can see.
	Outputs []Kept `json:"outputs,omitempty"`
	// Logs asks for the output of each main container, at [LogPath].
	Logs bool `json:"logs,omitempty"`
}

// Kept is one output artifact.
type Kept struct {
	// Path may be relative to the working directory.
	Path    string            `json:"path"`
	Archive *artifact.Archive `json:"archive,omitempty"`
}

// From is the output's absolute path.
func (k Kept) From(workingDir string) string {
	if path.IsAbs(k.Path) {
		return path.Clean(k.Path)
	}
	return path.Join(workingDir, k.Path)
}

// ProblemSuffix makes of a [KeptPath] the file that says why that artifact could not be packed.
const ProblemSuffix = ".problem"

// KeptPath is where one of [Keep.Outputs] is left, packed. Nothing is there if the command did not write it.
func KeptPath(dir string, index int) string { return path.Join(dir, "output-"+strconv.Itoa(index)) }

// LogPath is where a container's standard output and error are left.
func LogPath(dir, container string) string { return path.Join(dir, container+".log") }

// Pack leaves each output, or its problem, in dir.
func (k *Keep) Pack(files artifact.Files, workingDir, dir string) (err error) {
	for i, output := range k.Outputs {
		if problem := artifact.Pack(files, output.From(workingDir), output.Archive, KeptPath(dir, i)); problem != nil && !errors.Is(problem, artifact.ErrNotFound) {
			err = errors.Join(err, leaveProblem(files, KeptPath(dir, i)+ProblemSuffix, problem))
		}
	}
	return err
}

func leaveProblem(files artifact.Files, name string, problem error) error {
	file, err := files.Create(name)
	if err != nil {
		return errors.Join(problem, err)
	}
	if _, err := io.WriteString(file, problem.Error()); errors.Join(err, file.Close()) != nil {
		return problem
	}
	return nil
}
