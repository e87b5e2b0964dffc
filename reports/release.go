package reports

import (
	"strings"

	"github.com/Masterminds/semver/v3"
)

// CompareReleases orders two runs by the versions of their engine. It is 0 unless both are of one engine's releases, and not of builds in between.
func CompareReleases(a, b *Report) int {
	one, err := semver.NewVersion(a.Engine.Version)
	other, otherErr := semver.NewVersion(b.Engine.Version)
	if err != nil || otherErr != nil || a.Engine.Name != b.Engine.Name || one.Prerelease()+other.Prerelease() != "" {
		return 0
	}
	// A number alone may be a commit's.
	if !isDotted(one) || !isDotted(other) {
		return 0
	}
	return one.Compare(other)
}

func isDotted(version *semver.Version) bool { return strings.Contains(version.Original(), ".") }
