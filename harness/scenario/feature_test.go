package scenario

import (
	"slices"
	"testing"

	"github.com/wfconform/wfconform/fixtures"
)

func TestEveryFeatureOfTheSuiteIsKnown(t *testing.T) {
	scenarios, err := Load(fixtures.FS(), "fixtures")
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range scenarios {
		for _, feature := range s.Features {
			if !slices.Contains(builtInFeatures, feature) {
				t.Errorf("%s needs %s: add it to builtInFeatures, so that a slip for it is refused", s.ID, feature)
			}
		}
	}
}
