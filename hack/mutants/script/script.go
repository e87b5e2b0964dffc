// Package script carries a scenario to the player, as JSON. That is far quicker to read than a scenario's file.
package script

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/scenario"
)

// Script is a scenario with those parts that its own JSON leaves out.
type Script struct {
	ID        string
	Document  *scenario.Scenario
	Manifests []manifest
}

type manifest struct {
	Alias  string
	Object *unstructured.Unstructured
}

// Of packs a scenario.
func Of(s *scenario.Scenario) Script {
	packed := Script{ID: s.ID, Document: s}
	for _, m := range s.Manifests {
		packed.Manifests = append(packed.Manifests, manifest{m.Alias, m.Unstructured})
	}
	return packed
}

// Scenario unpacks it.
func (s Script) Scenario() *scenario.Scenario {
	unpacked := *s.Document
	unpacked.ID, unpacked.Manifests = s.ID, nil
	for _, m := range s.Manifests {
		unpacked.Manifests = append(unpacked.Manifests, scenario.Manifest{Alias: m.Alias, Unstructured: m.Object})
	}
	return &unpacked
}
