package site

import (
	"cmp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/wfconform/wfconform/harness/target"
)

// fix is what ends a defect: the releases that the ranges name, one for each line, and a published one that passed.
type fix struct {
	Stated []string
	// IsOfBase says that Stated counts the releases of the engine's base.
	IsOfBase bool
	Passes   *release
}

// String has a line for what is stated, and one for what is measured.
func (f fix) String() string {
	var lines []string
	if stated := strings.Join(f.Stated, ", "); stated != "" && f.IsOfBase {
		lines = append(lines, "Stated: "+stated+" of its base")
	} else if stated != "" {
		lines = append(lines, "Stated: "+stated)
	}
	if f.Passes != nil {
		lines = append(lines, "Measured: "+f.Passes.Version())
	}
	return cmp.Or(strings.Join(lines, "\n"), "No fix known")
}

// IsKnown reports that some release is measured or stated to be free of the defect.
func (f fix) IsKnown() bool { return len(f.Stated) > 0 || f.Passes != nil }

// Fix is what ends the defect for the oldest releases that have it.
func (d *defect) Fix() fix {
	if len(d.spans) > 0 && !d.engine.IsDerived() {
		return d.fixAfter(d.spans[0].From, 0)
	}
	return d.Cells[slices.IndexFunc(d.Cells, (*cell).HasIt)].Fix()
}

// Fix is what ends the defect for this release.
func (c *cell) Fix() fix {
	d := c.Defect
	found := d.fixAfter(c.base(), slices.Index(d.Cells, c)+1)
	if !d.isStatedFor(c.base()) {
		found.Stated = nil
	}
	return found
}

func (d *defect) isStatedFor(release *semver.Version) bool {
	return release != nil && slices.ContainsFunc(d.spans, func(span target.Span) bool { return span.Holds(release) })
}

// fixAfter looks at the ranges after a release, which may be nil for the first, and at the cells from an index on.
func (d *defect) fixAfter(release *semver.Version, index int) fix {
	found := fix{IsOfBase: d.engine.IsDerived()}
	release = cmp.Or(release, semver.New(0, 0, 0, "", ""))
	if len(d.spans) > 0 {
		for _, name := range d.engine.target.At(release.String()).Fixes(d.ID) {
			if version, err := semver.NewVersion(name); err == nil && !d.refutes(version) {
				found.Stated = append(found.Stated, d.engine.spell(version))
			}
		}
	}
	// A pass counts only if no later release has the defect, and only after a release that had it.
	for _, c := range slices.Backward(d.Cells[index:]) {
		if base := c.base(); c.HasIt() || base != nil && base.LessThan(release) {
			break
		} else if c.State == passed && !d.isStatedAfter(base) {
			found.Passes = c.Release
		}
	}
	return found
}

// isStatedAfter reports that the ranges give the defect to every release from some later one on.
func (d *defect) isStatedAfter(release *semver.Version) bool {
	if len(d.spans) == 0 || release == nil {
		return false
	}
	last := d.spans[len(d.spans)-1]
	return last.Until == nil && last.From != nil && release.LessThan(last.From)
}

// refutes reports that the first published run to test a stated fix still failed.
func (d *defect) refutes(fixed *semver.Version) bool {
	for _, c := range d.Cells {
		if base := c.base(); base != nil && !base.LessThan(fixed) && !d.isStatedFor(base) && (c.State == failed || c.State == passed) {
			return c.State == failed
		}
	}
	return false
}

// Spans is for the page's script. For each span of releases it has the first, the first after it, and the stated fixes: FROM~UNTIL~FIX,FIX.
func (d *defect) Spans() string {
	var spans []string
	for _, span := range d.spans {
		spans = append(spans, d.engine.spell(span.From)+"~"+d.engine.spell(span.Until)+"~"+strings.Join(d.fixAfter(span.From, 0).Stated, ","))
	}
	return strings.Join(spans, " ")
}
