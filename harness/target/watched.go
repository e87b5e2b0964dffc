package target

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/wfconform/wfconform/harness/format"
)

// Files lists what the target and its engine are made of on this machine: the target's own files, manifests,
// programs and archives. An entry may be a folder, or missing.
func (t *Target) Files() []string {
	paths := t.StartFiles()
	if t.Start.Kustomize != "" {
		paths = withBases(paths, t.naming().fill(t.Start.Kustomize))
	}
	for _, layer := range t.layers {
		paths = append(paths, layer.Position().File)
	}
	for _, source := range slices.Concat(t.Setup.CRDs, t.Sources()) {
		files, _ := t.filesOf(source) // A run that needs missing ones fails.
		for _, file := range files {
			if !file.isBuiltin {
				paths = append(paths, file.path)
			}
		}
	}
	for _, image := range t.Images {
		for _, file := range image.Files {
			paths = append(paths, t.variables.fill(file))
		}
		if image.Archive != "" {
			paths = append(paths, t.naming().fill(image.Archive))
		}
	}
	if local := t.Start.Local; local != nil {
		paths = append(paths, t.filesIn(local.Command)...)
	}
	for _, action := range t.Actions {
		paths = append(paths, t.filesIn(action.Command)...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// withBases adds what a Kustomize folder names, such as its bases and patches, and what those name in turn.
func withBases(paths []string, folder string) []string {
	for _, name := range []string{"kustomization.yaml", "kustomization.yml", "Kustomization"} {
		documents, _ := format.ReadFile(filepath.Join(folder, name)) // Kustomize says what is wrong with it.
		for _, document := range documents {
			for _, value := range format.Within(document.Value()) {
				text, _ := value.(string)
				path := filepath.Join(folder, text)
				if _, err := os.Stat(path); err == nil && !slices.Contains(paths, path) {
					paths = withBases(append(paths, path), path)
				}
			}
		}
	}
	return paths
}

// filesIn finds a command's program, and those of its arguments that are files, as an interpreter's script is.
func (t *Target) filesIn(command []string) (files []string) {
	for i, word := range command {
		word = t.variables.fill(word)
		if found, err := exec.LookPath(word); i == 0 && err == nil {
			word = found
		}
		if info, err := os.Stat(word); err == nil && info.Mode().IsRegular() || i == 0 && filepath.IsAbs(word) {
			files = append(files, word)
		}
	}
	return files
}
