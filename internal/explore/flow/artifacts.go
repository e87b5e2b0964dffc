package flow

import (
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/scenario"
)

// Artifact is an argument, an input or an output that is a file or a folder.
type Artifact struct {
	Passing
	// It may have one place of its own: a text, a key below the play's folder in S3, or a path of the HTTP endpoint.
	Text     *string `json:"text,omitzero"`
	Key      string  `json:"key,omitzero"`
	Download string  `json:"download,omitzero"`
}

// Passing is the fields of an artifact that are written as they are.
type Passing struct {
	Name           string      `json:"name" shrink:"keep"`
	Path           string      `json:"path,omitzero" shrink:"keep"`
	From           string      `json:"from,omitzero"`
	FromExpression string      `json:"fromExpression,omitzero"`
	SubPath        string      `json:"subPath,omitzero"`
	GlobalName     string      `json:"globalName,omitzero"`
	Optional       bool        `json:"optional,omitzero"`
	Archive        *Archive    `json:"archive,omitzero"`
	ArtifactGC     *Collection `json:"artifactGC,omitzero"`
}

// Archive has one of its fields.
type Archive struct {
	None *struct{} `json:"none,omitzero" shrink:"keep"`
	Tar  *struct{} `json:"tar,omitzero" shrink:"keep"`
	Zip  *struct{} `json:"zip,omitzero" shrink:"keep"`
}

// Collection says when artifacts or claims are deleted.
type Collection struct {
	Strategy string `json:"strategy" shrink:"keep"`
}

// Paths in a pod.
const (
	// OutputFolder gets the pod's Value as the files a and sub/b.
	OutputFolder = "/tmp/folder"
	// InputPath starts the paths of input artifacts.
	InputPath = "/tmp/in"
	// SeenFile gets what the pod finds in its input artifacts and in SharedFile.
	SeenFile = "/tmp/seen"
	// SharedFile is on the claim. Each pod that mounts that appends its Value.
	SharedFile = mountPath + "/log"

	claimName, mountPath = "data", "/data"
)

// What the store holds at the start: a folder with the files of an OutputFolder, one of those, and an archive of both.
const (
	StoredFolder  = "given"
	StoredFile    = StoredFolder + "/a"
	StoredArchive = "given.tgz"
)

// NamedArtifact returns the artifact with a name, or nil.
func NamedArtifact(artifacts []*Artifact, name string) *Artifact {
	if i := slices.IndexFunc(artifacts, func(a *Artifact) bool { return a.Name == name }); i >= 0 {
		return artifacts[i]
	}
	return nil
}

type artifact struct {
	Passing
	Raw  map[string]string `json:"raw,omitzero"`
	S3   map[string]string `json:"s3,omitzero"`
	HTTP map[string]string `json:"http,omitzero"`
}

// valuesOf writes arguments, inputs or outputs.
func valuesOf(parameters []*Parameter, artifacts []*Artifact) values {
	written := values{Parameters: parameters}
	for _, a := range artifacts {
		one := artifact{Passing: a.Passing}
		switch {
		case a.Text != nil:
			one.Raw = map[string]string{"data": *a.Text}
		case a.Key != "":
			one.S3 = map[string]string{"key": scenario.S3Prefix + "/" + a.Key}
		case a.Download != "":
			one.HTTP = map[string]string{"url": scenario.HTTPURL + a.Download}
		}
		written.Artifacts = append(written.Artifacts, one)
	}
	return written
}

// fileCommands read the inputs and write the outputs of a pod.
func (t *Template) fileCommands() (commands []string) {
	writes := func(path string) bool {
		return slices.ContainsFunc(t.Outputs, func(p *Parameter) bool { return p.ValueFrom != nil && p.ValueFrom.Path == path }) ||
			slices.ContainsFunc(t.Gives, func(a *Artifact) bool { return a.Path == path })
	}
	const printValue = `printf %s "$` + Variable + `"`
	if writes(SeenFile) {
		var read []string
		for _, input := range t.Takes {
			read = append(read, input.Path, input.Path+"/a", input.Path+"/sub/b")
		}
		if t.Mounts {
			read = append(read, SharedFile)
		}
		commands = append(commands, "cat "+strings.Join(append(read, "/dev/null"), " ")+" > "+SeenFile+" 2> /dev/null || true")
	}
	if t.Mounts {
		commands = append(commands, printValue+" >> "+SharedFile)
	}
	if writes(OutputFile) {
		commands = append(commands, printValue+" > "+OutputFile)
	}
	if writes(OutputFolder) {
		commands = append(commands, "mkdir -p "+OutputFolder+"/sub", printValue+" > "+OutputFolder+"/a", "printf + > "+OutputFolder+"/sub/b")
	}
	return commands
}
