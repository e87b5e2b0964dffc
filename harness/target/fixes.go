package target

import (
	"regexp"
	"slices"

	"github.com/Masterminds/semver/v3"
)

var versionInRange = regexp.MustCompile(`\d+(\.\d+){0,2}`)

// Holds reports whether a release, such as v4.1.2, is in the range. A build's suffix is dropped.
func (v Versions) Holds(version string) bool { return (&Target{Version: version}).within(v) }

// At is the target at another version, as far as its features and known failures go.
func (t *Target) At(version string) *Target {
	other := *t
	other.Version, other.BasedOn = version, ""
	return &other
}

// Fixes lists the releases after this one that end a known failure: one for each line that got the fix, the oldest first.
// It is empty if the newest releases still fail the scenario. A gap between two ranges is then no fix, but a line that got the bug later.
func (t *Target) Fixes(id string) (fixes []string) {
	own, err := t.release()
	if err != nil {
		return nil
	}
	fails := t.KnownFailure(id) != nil
	for _, edge := range t.edges(id) {
		if !edge.GreaterThan(own) {
			continue
		}
		failed, version := fails, "v"+edge.String()
		if fails = t.At(version).KnownFailure(id) != nil; failed && !fails {
			fixes = append(fixes, version)
		}
	}
	if fails {
		return nil
	}
	return fixes
}

// edges are the releases at which a scenario's ranges may begin or end, in order.
func (t *Target) edges(id string) (edges []*semver.Version) {
	for _, known := range t.KnownFailures {
		if known.Scenario != id {
			continue
		}
		for _, text := range versionInRange.FindAllString(known.Versions.String(), -1) {
			if named, err := semver.NewVersion(text); err == nil {
				edges = append(edges, named, new(named.IncPatch()), new(named.IncMinor()), new(named.IncMajor()))
			}
		}
	}
	slices.SortFunc(edges, (*semver.Version).Compare)
	return edges
}
