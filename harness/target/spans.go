package target

import "github.com/Masterminds/semver/v3"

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

// Affected lists, in order, the releases for which the target states a failure of a scenario.
func (t *Target) Affected(id string) (spans []Span) {
	failed := t.At("v0.0.0").KnownFailure(id) != nil
	if failed {
		spans = append(spans, Span{})
	}
	for _, edge := range t.edges(id) {
		fails := t.At(edge.String()).KnownFailure(id) != nil
		if fails && !failed {
			spans = append(spans, Span{From: edge})
		} else if failed && !fails {
			spans[len(spans)-1].Until = edge
		}
		failed = fails
	}
	return spans
}
