package target

import (
	"bytes"
	"encoding/json"
	"slices"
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
	return content
}
