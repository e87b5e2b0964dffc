package target

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/Masterminds/semver/v3"
)

// Versions is a range of releases, such as ">=3.5.6 <4.2". The empty range holds them all.
type Versions struct{ constraints *semver.Constraints }

// UnmarshalText reads the range.
func (v *Versions) UnmarshalText(text []byte) error {
	constraints, err := semver.NewConstraint(string(text))
	if err != nil {
		return fmt.Errorf("%q is not a range of versions, such as \">=3.5.6 <4.2\"", text)
	}
	v.constraints = constraints
	return nil
}

// String is the range as a target file would give it, and "" for the empty one.
func (v Versions) String() string {
	if v.constraints == nil {
		return ""
	}
	return v.constraints.String()
}

// release is the version that ranges are matched against. A build's suffix is
// dropped: v4.1.2-rc1 and v4.1.2-acme.3 both count as v4.1.2.
func (t *Target) release() (*semver.Version, error) {
	version, err := semver.NewVersion(cmp.Or(t.BasedOn, t.Version))
	if err != nil {
		return nil, err
	}
	return semver.New(version.Major(), version.Minor(), version.Patch(), "", ""), nil
}

func (t *Target) within(versions Versions) bool {
	release, err := t.release()
	return versions.constraints == nil || err == nil && versions.constraints.Check(release)
}

func (t *Target) checkVersion() error {
	hasRanges := slices.ContainsFunc(t.Features, func(f Feature) bool { return f.Versions.constraints != nil }) ||
		slices.ContainsFunc(t.KnownFailures, func(k KnownFailure) bool { return k.Versions.constraints != nil })
	_, err := t.release()
	switch {
	case err == nil || !hasRanges:
		return nil
	case t.BasedOn != "":
		return fmt.Errorf("basedOn is %q, which is not a release such as v4.1.2", t.BasedOn)
	case t.Version == "":
		return fmt.Errorf("the target %s needs the engine's version: give --engine-version, such as v4.1.2", t.Name)
	}
	return fmt.Errorf("the version %q is not a release such as v4.1.2: give one, or extend the target %s with `basedOn`", t.Version, t.Name)
}

// Claims reports whether this version of the engine claims an extended feature.
func (t *Target) Claims(feature string) bool { return slices.Contains(t.Claimed(), feature) }

// Claimed lists the extended features that this version of the engine claims.
func (t *Target) Claimed() []string {
	var names []string
	for _, feature := range t.Features {
		if t.within(feature.Versions) {
			names = append(names, feature.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
