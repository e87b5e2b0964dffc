package site

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
)

// engine is the published releases of one, the oldest first, and their defects, the gravest first.
type engine struct {
	Name, Folder string
	Releases     []*release
	Defects      []*defect
	// target is that of the newest release that has one, or nil.
	target *target.Target
}

// release is a published report.
type release struct {
	reports.Saved
	// Folder is its path in the site.
	Folder string
	// target is nil if the report came without one.
	target  *target.Target
	entries map[string]*reports.Scenario
	// Cells are those of the defects that it has.
	Cells []*cell
}

func readEngines(dir string) (engines []*engine, leftOut []string) {
	files, _ := fs.Glob(os.DirFS(dir), "*/*/"+reports.JSONFile) // The pattern is sound.
	for _, file := range files {
		saved, err := reports.Open(filepath.Join(dir, file))
		switch folder := path.Dir(file); {
		case err != nil:
			leftOut = append(leftOut, fmt.Sprintf("the site leaves out %s: %v.", filepath.Join(dir, folder), err))
		case saved.Altered != "":
			leftOut = append(leftOut, fmt.Sprintf("the site leaves out %s: %s.", filepath.Join(dir, folder), saved.Altered))
		case filepath.ToSlash(archive.PublishedFolder(saved.Report)) != folder || slices.ContainsFunc(saved.Files, reports.IsEvidence):
			leftOut = append(leftOut, fmt.Sprintf("the site leaves out %s, as `publish` did not put it there.", filepath.Join(dir, folder)))
		default:
			r, err := newRelease(saved, folder)
			if err != nil {
				leftOut = append(leftOut, fmt.Sprintf("the site leaves out what the target of %s states: %v.", filepath.Join(dir, folder), err))
			}
			if len(engines) == 0 || engines[len(engines)-1].Folder != path.Dir(folder) {
				engines = append(engines, &engine{Name: saved.Engine.Name, Folder: path.Dir(folder)})
			}
			e := engines[len(engines)-1]
			e.Releases = append(e.Releases, r)
		}
	}
	for _, e := range engines {
		slices.SortStableFunc(e.Releases, byVersion)
		for _, r := range e.Releases {
			e.target = cmp.Or(r.target, e.target)
		}
	}
	return engines, leftOut
}

func newRelease(saved reports.Saved, folder string) (*release, error) {
	r := &release{Saved: saved, Folder: folder, entries: map[string]*reports.Scenario{}}
	for i, entry := range saved.Scenarios {
		r.entries[entry.ID] = &saved.Scenarios[i]
	}
	name := archive.PublishedTarget(saved)
	if name == "" {
		return r, nil
	} else if len(saved.Target.Files) > 0 {
		name = filepath.Join(filepath.Dir(saved.File), name)
	}
	loaded, err := target.Load(name, target.Options{Version: saved.Engine.Version})
	if err == nil {
		r.target = loaded
	}
	return r, err
}

// byVersion puts a version that is no number, such as a nightly build's, after the others, by its date.
func byVersion(a, b *release) int {
	first, _ := semver.NewVersion(a.Version())
	second, _ := semver.NewVersion(b.Version())
	switch {
	case first != nil && second != nil:
		return cmp.Or(first.Compare(second), a.StartedAt.Compare(b.StartedAt))
	case first != nil:
		return -1
	case second != nil:
		return 1
	}
	return a.StartedAt.Compare(b.StartedAt)
}

func (e *engine) Page() string     { return path.Join(e.Folder, reports.HTMLFile) }
func (e *engine) Newest() *release { return e.Releases[len(e.Releases)-1] }

func (e *engine) NewestFirst() []*release {
	releases := slices.Clone(e.Releases)
	slices.Reverse(releases)
	return releases
}

// IsDerived reports an engine whose ranges count the releases of another, on which it is based.
func (e *engine) IsDerived() bool { return e.target != nil && e.target.BasedOn != "" }

// HasRanges reports whether the target can answer for a version that has no report.
func (e *engine) HasRanges() bool {
	return !e.IsDerived() && slices.ContainsFunc(e.Defects, func(d *defect) bool {
		return slices.ContainsFunc(d.spans, func(span target.Span) bool { return span != target.Span{} })
	})
}

// FirstStated is the oldest release of which any range speaks, or "" if one has no start.
func (e *engine) FirstStated() string {
	var first *semver.Version
	for _, d := range e.Defects {
		if len(d.spans) > 0 && d.spans[0].From == nil {
			return ""
		} else if len(d.spans) > 0 && (first == nil || d.spans[0].From.LessThan(first)) {
			first = d.spans[0].From
		}
	}
	return e.spell(first)
}

// spell writes a release as the engine writes its own, with or without a v.
func (e *engine) spell(release *semver.Version) string {
	switch newest := e.Newest().Engine; {
	case release == nil:
		return ""
	case strings.HasPrefix(cmp.Or(newest.BasedOn, newest.Version), "v"):
		return "v" + release.String()
	}
	return release.String()
}

func (r *release) Version() string    { return r.Engine.Version }
func (r *release) Page() string       { return path.Join(r.Folder, releasePage) }
func (r *release) ReportPage() string { return path.Join(r.Folder, reports.HTMLFile) }
func (r *release) Command() string    { return archive.Command(r.Report) }
func (r *release) Gaps() []string     { return archive.Gaps(r.Saved) }

// TargetFiles are the paths, from its folder, of those that came with it.
func (r *release) TargetFiles() (names []string) {
	if archive.PublishedTarget(r.Saved) == "" {
		return nil
	}
	for _, name := range r.Target.Files {
		if fs.ValidPath(name) {
			names = append(names, path.Join(archive.TargetDir, name))
		}
	}
	return names
}

// NeedsEngineDir reports a command in which the reader must name the folder of the engine's programs.
func (r *release) NeedsEngineDir() bool { return strings.Contains(r.Command(), "ENGINE_DIR") }

// Tone is the outcome whose sign the release takes.
func (r *release) Tone() string {
	switch {
	case r.Conformance == reports.NotConformant:
		return "failed"
	case r.Defects.Total > 0:
		return "known"
	case r.Conformance == reports.Conformant:
		return "passed"
	}
	return "skipped"
}

// Standing is its conformance to its line, in words.
func (r *release) Standing() string {
	standing, _, _ := strings.Cut(r.Headline(), ", with ")
	return standing
}

// Measured counts the defects that its run showed, and Unmeasured those that it has only by its target's word.
func (r *release) Measured() int {
	return len(slices.DeleteFunc(slices.Clone(r.Cells), func(c *cell) bool { return c.State != failed }))
}

func (r *release) Unmeasured() int { return len(r.Cells) - r.Measured() }

// Harms counts the measured defects of each kind.
func (r *release) Harms() []string { return strings.Split(r.Defects.Harms(), ", ") }

// Caveat says why the run's counts do not stand for a whole run on a real cluster, or returns "".
func (r *release) Caveat() string {
	switch {
	case r.Cluster.Type == reports.Simulated:
		return "This run was simulated: no real cluster or controller took part."
	case r.Aborted != "":
		return "This run ended early."
	case r.Settings.Filters() != "":
		return "This run took only some of the suite's scenarios."
	}
	return ""
}
