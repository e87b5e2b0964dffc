package target

import (
	"bytes"
	"encoding/json"
	"maps"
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

// Sources lists all of the target's manifests, other than its CRDs.
func (t *Target) Sources() []Source {
	sources := slices.Concat(t.Setup.Cluster, t.Setup.Namespace, t.Start.Manifests)
	if local := t.Start.Local; local != nil {
		for _, name := range slices.Sorted(maps.Keys(local.Settings)) {
			sources = append(sources, local.Settings[name].Manifests...)
		}
	}
	return sources
}

// Claimed lists the extended features that this version of the engine claims.
func (t *Target) Claimed() []string {
	var names []string
	for _, feature := range t.Features {
		if t.within(feature.Versions) {
			names = append(names, feature.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
