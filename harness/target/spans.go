package target

import (
	"regexp"
	"slices"

	"github.com/Masterminds/semver/v3"
)

// Span is the releases from one up to, but without, another. A nil end is open.
type Span struct{ From, Until *semver.Version }

// Holds reports whether a release is in the span.
func (s Span) Holds(release *semver.Version) bool {
	return (s.From == nil || !release.LessThan(s.From)) && (s.Until == nil || release.LessThan(s.Until))
}

// Release is the one that ranges are matched against, or nil if the version is none.
func (t *Target) Release() *semver.Version {
	release, _ := t.release()
	return release
}

// Affected lists, in order, the releases for which the target states a failure of a scenario that needs some features.
// A release that has yet to get one of those, or has lost it, cannot fail in it.
func (t *Target) Affected(id string, features []string) []Span {
	other := Target{
		KnownFailures: slices.DeleteFunc(slices.Clone(t.KnownFailures), func(known KnownFailure) bool { return known.Scenario != id }),
		Features:      slices.DeleteFunc(slices.Clone(t.Features), func(feature Feature) bool { return !slices.Contains(features, feature.Name) }),
	}
	edges := []*semver.Version{semver.New(0, 0, 0, "", "")}
	for _, known := range other.KnownFailures {
		edges = append(edges, known.Versions.edges()...)
	}
	for _, feature := range other.Features {
		edges = append(edges, feature.Versions.edges()...)
	}
	slices.SortFunc(edges, (*semver.Version).Compare)
	var spans []Span
	hadIt := false
	for i, edge := range edges {
		other.BasedOn = edge.String()
		hasIt := other.KnownFailure(id) != nil && !slices.ContainsFunc(other.Features, func(feature Feature) bool { return !other.Claims(feature.Name) })
		switch {
		case hasIt && i == 0:
			spans = append(spans, Span{})
		case hasIt && !hadIt:
			spans = append(spans, Span{From: edge})
		case !hasIt && hadIt:
			spans[len(spans)-1].Until = edge
		}
		hadIt = hasIt
	}
	return spans
}

var namedRelease = regexp.MustCompile(`\d+(\.\d+){0,2}`)

// edges has every release at which the range may start or end, whatever its operators.
func (v Versions) edges() []*semver.Version {
	var edges []*semver.Version
	for _, text := range namedRelease.FindAllString(v.String(), -1) {
		if named, err := semver.NewVersion(text); err == nil {
			edges = append(edges, named, new(named.IncPatch()), new(named.IncMinor()), new(named.IncMajor()))
		}
	}
	return edges
}
