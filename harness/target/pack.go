package target

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	kubejson "k8s.io/apimachinery/pkg/util/json"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/programs"
)

const packedFile = "target.json"

// packed is a target with all that it extends laid in. Only the program that wrote it reads it.
type packed struct {
	Target    *Target
	Variables Variables
	Renames   []string
	// Images are the names of those that the cluster has been given.
	Images []string
}

// Pack gives the files, by their paths in one folder, from which Unpack makes the same target in a pod. They hold its secrets.
// A chart must have been rendered. That target installs no CRD and no image, and has a client only if withClient is set.
func (t *Target) Pack(withClient bool) (map[string][]byte, error) {
	files, other := map[string][]byte{}, *t
	other.Setup.CRDs, other.Published, other.Images, other.Actions = nil, nil, nil, map[string]Action{}
	for _, source := range t.Sources() {
		if err := t.packSource(source, files); err != nil {
			return nil, err
		}
	}
	copies := map[string]string{}
	for verb, action := range t.Actions {
		// A run that needs a client which is missing has not come this far.
		if command, err := t.command(action.Command, nil, nil); err == nil && withClient {
			program := command.Args[0]
			if copies[program] == "" {
				if copies[program], err = packProgram(program, fmt.Sprint("programs/", len(copies)), files); err != nil {
					return nil, fmt.Errorf("the client of the target %s cannot run in a pod: %w", t.Name, err)
				}
			}
			action.Command = slices.Concat([]string{copies[program]}, action.Command[1:])
		}
		other.Actions[verb] = action
	}
	whole := packed{Target: &other, Variables: t.variables, Renames: t.renames}
	images, _ := t.LocalImages() // Without their files no pod runs them.
	for _, image := range images {
		whole.Images = append(whole.Images, image.Name)
	}
	var err error
	files[packedFile], err = json.Marshal(whole)
	return files, err
}

// packSource leaves the references in, since each namespace and setting fills them anew.
func (t *Target) packSource(source Source, files map[string][]byte) error {
	folder, err := source.MarshalText()
	if err != nil {
		return err
	}
	// The numbers keep the order in which they are applied.
	name := func(i int, extension string) string { return fmt.Sprintf("%s/%06d%s", folder, i, extension) }
	for i, object := range source.objects {
		if object.GetKind() == "CustomResourceDefinition" {
			continue
		}
		text, err := json.Marshal(object)
		if err != nil {
			return err
		}
		// These have been filled, so what looks like a reference is text.
		files[name(i, ".json")] = reference.ReplaceAll(text, []byte("$${dollar}{$1}"))
	}
	origins, _ := t.filesOf(source) // A shard that needs missing ones fails, as a run does.
	for i, file := range origins {
		if files[name(i, ".yaml")], err = file.text(); err != nil {
			return err
		}
	}
	return nil
}

// packProgram returns what a command names in place of a program.
func packProgram(program, folder string, files map[string][]byte) (string, error) {
	if program == "sh" || program == "/bin/sh" {
		return program, nil
	}
	content, err := programs.ReadForPods(program)
	name := path.Join(folder, strings.ReplaceAll(filepath.Base(program), "${", "_"))
	files[name] = content
	return name, err
}

// MarshalText gives the folder that holds the source's manifests in a packed target.
func (s Source) MarshalText() ([]byte, error) {
	objects, err := json.Marshal(s.objects)
	return []byte("manifests/" + format.ShortDigest(format.Digest([]byte(s.from.path), []byte(s.path), objects))), err
}

// MarshalJSON writes the empty range as null, which reads as that again.
func (v Versions) MarshalJSON() ([]byte, error) {
	if v.constraints == nil {
		return []byte("null"), nil
	}
	return json.Marshal(v.String())
}

// Unpack reads a folder that holds the files of Pack. Its path must be absolute.
func Unpack(dir string) (*Target, error) {
	file := filepath.Join(dir, packedFile)
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var whole packed
	// This decoder keeps the whole numbers of the overlay whole.
	if err := kubejson.Unmarshal(text, &whole); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	t := whole.Target
	t.anchor(origin{path: file}, dir)
	t.variables, t.renames = whole.Variables, whole.Renames
	for _, name := range whole.Images {
		t = t.WithImage(name, dir)
	}
	return t, nil
}
