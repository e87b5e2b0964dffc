package check_test

import (
	"bytes"
	"cmp"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/check"
	"github.com/wfconform/wfconform/internal/defect"
)

// misses are the known defects that their workflows alone do not lead to, each with the reason.
var misses = map[string]string{
	"artifacts/archive-link-leads-out":      "it takes the content of an archive",
	"artifacts/archive-of-current-folder":   "it takes the content of an archive",
	"control/retry-after-broken-list":       "a workflow that fails before its first step is not retried",
	"cron/template-comes-later":             "it takes an order of creation",
	"invalid/queued-workflow-is-checked":    "its misspelt parameter is taken for one that is given at submission",
	"sync/terminated-waiter-unblocks-queue": "it takes three workflows with different locks",
}

func needsFault(s *scenario.Scenario) bool {
	return len(s.Needs()) > 0 || slices.ContainsFunc(s.Steps, func(step scenario.Step) bool { return step.StoreFault != nil })
}

// named lists the scenarios of the defects that a check finds in a scenario's workflows and templates, without its steps, settings and other objects.
func named(t *testing.T, s *scenario.Scenario, defects []defect.Defect) (ids []string) {
	t.Helper()
	var file bytes.Buffer
	for _, manifest := range s.Manifests {
		if encoded, _ := manifest.MarshalJSON(); strings.Contains(manifest.GetKind(), history.KindWorkflow) {
			file.Write(encoded)
		}
	}
	in, err := check.Read([]string{"-"}, &file)
	if err != nil {
		t.Fatal(err)
	}
	results, err := in.Check(t.Context(), check.Options{Defects: defects})
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range results {
		for _, hit := range result.Hits {
			ids = append(ids, hit.Scenarios...)
		}
	}
	return ids
}

func TestNineInTenKnownDefectsAreNamedFromTheirWorkflowsAlone(t *testing.T) {
	var releases []*defect.Release
	for _, version := range []string{"v3.6.12", "v4.1.2"} {
		release, err := defect.OfArgo(version)
		if err != nil {
			t.Fatal(err)
		}
		releases = append(releases, release)
	}
	isNamed := map[string]bool{}
	for _, release := range releases {
		var all, missed []string
		for _, known := range release.Target.KnownFailures {
			id := known.Scenario
			if slices.Contains(all, id) || release.Target.KnownFailure(id) == nil {
				continue
			}
			text, err := fs.ReadFile(fixtures.FS(), id+".yaml")
			if err != nil {
				t.Logf("%s: %s is a spec in Go, which has no file of manifests", release.Target.Version, id)
				continue
			}
			s, err := scenario.Parse(id, id, text)
			if err != nil {
				t.Fatal(err)
			} else if needsFault(s) {
				continue
			}
			if _, isDone := isNamed[id]; !isDone {
				isNamed[id] = slices.Contains(named(t, s, release.Defects), id)
			}
			if all = append(all, id); !isNamed[id] {
				missed = append(missed, id)
			}
			if isNamed[id] && misses[id] != "" {
				t.Errorf("%s is named, and listed as a miss", id)
			}
		}
		t.Logf("%s: %d of %d are named", release.Target.Version, len(all)-len(missed), len(all))
		for _, id := range missed {
			t.Logf("  %s: %s", id, cmp.Or(misses[id], "it has no `when` pattern, or no path reaches that"))
		}
		if len(all) == 0 || len(missed)*10 > len(all) {
			t.Errorf("%s: more than one in ten are missed", release.Target.Version)
		}
	}
}
