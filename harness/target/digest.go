package target

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
)

// Content is what identifies the target, wherever it is kept: the values in its files, and the text of their manifests.
// Manifests that cannot be read are left out, since a run that needs them fails.
func (t *Target) Content() [][]byte {
	var content [][]byte
	for _, layer := range t.layers {
		// A decoded document always encodes.
		encoded, _ := json.Marshal(layer.Value())
		content = append(content, encoded)
	}
	for _, source := range slices.Concat(t.Setup.CRDs, t.Sources()) {
		files, _ := t.filesOf(source)
		for _, file := range files {
			if text, err := file.text(); err == nil {
				content = append(content, bytes.TrimSpace(text))
			}
		}
	}
	for _, path := range t.StartFiles() {
		content = append(content, []byte(DigestOf(path)))
	}
	return content
}

// DigestOf identifies the names and contents of the files in a folder, or one file's content.
// It leaves out what cannot be read, and hidden folders such as .git.
func DigestOf(root string) string {
	var content [][]byte
	if resolved, err := filepath.EvalSymlinks(root); err == nil {
		root = resolved
	}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() <= format.MaxBytes {
			text, _ := os.ReadFile(path)
			content = append(content, []byte(filepath.ToSlash(path[len(root):])), []byte(format.Digest(text)))
		}
		return nil
	})
	return format.Digest(content...)
}
