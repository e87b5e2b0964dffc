package defect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/Masterminds/semver/v3"

	"github.com/wfconform/wfconform/harness/scenario/rules"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/harness/target/lines"
)

// Argo is the built-in target whose known failures the patterns describe.
const Argo = "argo"

// Release is one version of an engine, with its defects.
type Release struct {
	Target  *target.Target
	Defects []Defect
	// Caveat says why the list may be wrong for this version, or is empty.
	Caveat string
}

var (
	builtIn = sync.OnceValues(func() ([]Defect, error) {
		list, err := rules.BuiltIn()
		return All(list), err
	})
	argo = sync.OnceValues(func() (*target.Target, error) {
		return target.Load(Argo, target.Options{Version: lines.Newest().Release})
	})
)

// OfArgo is [Of] for the built-in target. The empty version is the newest that was measured.
func OfArgo(version string) (*Release, error) {
	t, err := argo()
	if err != nil {
		return nil, err
	}
	return Of(t.At(cmp.Or(version, t.Version)))
}

// Of lists the defects of a target at its version. It refuses one of which nothing is known, since that would seem to have none.
func Of(t *target.Target) (*Release, error) {
	all, err := builtIn()
	if err != nil {
		return nil, err
	}
	given, oldest, newest := cmp.Or(t.BasedOn, t.Version), lines.All()[0].Name, lines.Newest().Release
	version, err := semver.NewVersion(given)
	if err != nil || strings.Count(given, ".") < 2 {
		return nil, fmt.Errorf("%q is not a release such as %s", given, newest)
	}
	r := &Release{Target: t}
	switch version = semver.New(version.Major(), version.Minor(), version.Patch(), "", ""); {
	case version.LessThan(semver.MustParse(oldest)):
		return nil, fmt.Errorf("the defects of %s are not listed: the list begins with Argo %s", given, oldest)
	case version.GreaterThan(semver.MustParse(newest)):
		r.Caveat = fmt.Sprintf("%s is newer than %s, the last release that was tested, so it is taken to have the same defects", given, newest)
	}
	for _, d := range all {
		if slices.ContainsFunc(d.Scenarios, r.fails) {
			r.Defects = append(r.Defects, d)
		}
	}
	return r, nil
}

func (r *Release) fails(scenario string) bool { return r.Target.KnownFailure(scenario) != nil }

// Has reports whether it has a defect.
func (r *Release) Has(d Defect) bool { return slices.ContainsFunc(d.Scenarios, r.fails) }

// Failure is its known failure of the first scenario that shows a defect which it has.
func (r *Release) Failure(d Defect) *target.KnownFailure {
	return r.Target.KnownFailure(d.Scenarios[slices.IndexFunc(d.Scenarios, r.fails)])
}

// Fixes lists the later releases that fix a defect which it has.
func (r *Release) Fixes(d Defect) []string { return r.Target.Fixes(r.Failure(d).Scenario) }

// WordFixes is a sentence about such a list, without its full stop.
func WordFixes(fixes []string) string {
	if last := len(fixes) - 1; last > 0 {
		return "Fixed in " + strings.Join(fixes[:last], ", ") + " and " + fixes[last]
	} else if last == 0 {
		return "Fixed in " + fixes[0]
	}
	return "No release fixes it"
}
