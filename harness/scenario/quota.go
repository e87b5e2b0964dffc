package scenario

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// QuotaLimits names all that the scenario's ResourceQuotas limit.
func (s *Scenario) QuotaLimits() (names []string) {
	for _, manifest := range s.Manifests {
		if manifest.GetKind() == "ResourceQuota" {
			hard, _, _ := unstructured.NestedFieldNoCopy(manifest.Object, "spec", "hard")
			limits, _ := hard.(map[string]any)
			names = slices.AppendSeq(names, maps.Keys(limits))
		}
	}
	slices.Sort(names)
	return names
}

// LimitsClaims reports a ResourceQuota over claims. In a shared namespace it would count, and refuse, those of other scenarios.
func (s *Scenario) LimitsClaims() bool {
	return slices.ContainsFunc(s.QuotaLimits(), func(name string) bool {
		return strings.HasSuffix(name, Claims) || strings.HasSuffix(name, "requests.storage")
	})
}
