package reports

import "testing"

func TestAJUnitClassNamesTheAreaIfThereIsOne(t *testing.T) {
	for want, s := range map[string]Scenario{
		"wfconform.retry": {ID: "retry/a"}, "wfconform": {ID: "a"}, "added.acme": {ID: "acme/a", Added: true},
	} {
		if got := s.junitClass(); got != want {
			t.Errorf("%s has the class %q, not %q", s.ID, got, want)
		}
	}
}
