package run

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/onsi/ginkgo/v2/types"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/spec"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/harness/target/lines"
	"github.com/wfconform/wfconform/reports/archive"
)

// Selection is the scenarios of a run.
type Selection struct {
	Scenarios []*scenario.Scenario
	// builtIn is what a conformant run must pass, and suite is the same unless --fixtures replaced it.
	builtIn, suite []*scenario.Scenario
	// place identifies the folder or file of --fixtures, or is "".
	place string
	// added holds the ids of Options.Added.
	added map[string]bool
}

// BuiltIn is the built-in scenario files and the specs in Go, which package suites has, sorted by id.
func BuiltIn(specs spec.Tree) ([]*scenario.Scenario, error) {
	if err := scenario.CheckRuleList(); err != nil {
		return nil, err
	}
	files, filesErr := scenario.Load(fixtures.FS(), "fixtures")
	inGo, err := specs.Scenarios()
	all := slices.SortedFunc(slices.Values(append(files, inGo...)), func(a, b *scenario.Scenario) int { return strings.Compare(a.ID, b.ID) })
	for i := 1; i < len(all); i++ {
		if all[i].ID == all[i-1].ID {
			err = errors.Join(err, fmt.Errorf("%s is the id of both a scenario file and a spec in Go", all[i].ID))
		}
	}
	return all, errors.Join(filesErr, err)
}

// Selected lists the scenarios that a run with these options would take, for the newest line unless they name one.
func (o Options) Selected() ([]*scenario.Scenario, error) {
	chosen, err := o.selectFor(cmp.Or(o.Line, lines.Newest().Name))
	return chosen.Scenarios, err
}

// Select is the selection for a target's line. It also serves a target that did not load, so that the faults of both are told at once.
func (o Options) Select(t *target.Target) (Selection, error) {
	if t == nil {
		return o.selectFor(lines.Newest().Name)
	}
	return o.selectFor(t.Line)
}

// All is every scenario that a target could refer to.
func (c *Selection) All() []*scenario.Scenario { return slices.Concat(c.builtIn, c.suite) }

func (o Options) selectFor(lineName string) (chosen Selection, err error) {
	line, err := lines.Named(lineName)
	if err != nil {
		return chosen, err
	}
	if chosen.builtIn, err = BuiltIn(o.Specs); err != nil {
		return chosen, err
	}
	line.Sort(chosen.builtIn)
	if chosen.suite = chosen.builtIn; o.Fixtures != "" {
		if chosen.suite, err = scenario.LoadPath(o.Fixtures); err != nil {
			return chosen, err
		}
		chosen.place = placeOf(o.Fixtures)
	}
	chosen.Scenarios = slices.Clone(chosen.suite)
	if err := chosen.add(o.Added, o.AddedSpecs); err != nil {
		return chosen, err
	}
	if chosen.Scenarios, err = o.filter(chosen.Scenarios, chosen.Labels); err != nil {
		return chosen, err
	}
	chosen.Scenarios = slices.DeleteFunc(chosen.Scenarios, func(s *scenario.Scenario) bool { return slices.Contains(o.leftOut, s.ID) })
	chosen.Scenarios, err = shard(chosen.Scenarios, o.Shard)
	return chosen, err
}

// placeOf is "" for a path that leads to no place, as that of a pipe does.
func placeOf(path string) string {
	path, err := filepath.Abs(path)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return ""
	}
	return format.Digest([]byte(path))
}

// add refuses a namesake, which could stand in for a scenario of the suite.
func (c *Selection) add(folder fs.FS, specs spec.Tree) error {
	added, err := specs.Scenarios()
	if err != nil {
		return err
	}
	if folder != nil {
		files, err := scenario.Load(folder, "added")
		if err != nil {
			return err
		}
		added = append(files, added...)
	}
	c.added = map[string]bool{}
	var taken []error
	for _, s := range added {
		if slices.ContainsFunc(c.Scenarios, func(other *scenario.Scenario) bool { return strings.EqualFold(other.ID, s.ID) }) {
			taken = append(taken, fmt.Errorf("the added scenario %s has the id of one of the suite: rename it", s.ID))
		}
		c.added[s.ID], c.Scenarios = true, append(c.Scenarios, s)
	}
	return errors.Join(taken...)
}

func (c *Selection) checkFeatures(t *target.Target) error {
	var named []string
	for _, feature := range t.Features {
		named = append(named, feature.Name)
	}
	return scenario.CheckFeatures(c.Scenarios, named)
}

// Labels are those of a scenario as filters see them.
func (c *Selection) Labels(s *scenario.Scenario) []string {
	if c.added[s.ID] {
		return archive.AddedLabels(s.AllLabels())
	}
	return s.AllLabels()
}

func (o Options) filter(scenarios []*scenario.Scenario, labels func(*scenario.Scenario) []string) ([]*scenario.Scenario, error) {
	// A pattern that selects nothing would go unnoticed beside one that does.
	for _, pattern := range o.Focus {
		focus, err := regexp.Compile(pattern)
		if err != nil {
			return nil, fmt.Errorf("--focus: %w", err)
		}
		if !slices.ContainsFunc(scenarios, func(s *scenario.Scenario) bool { return focus.MatchString(s.ID) }) {
			return nil, fmt.Errorf("--focus %q matches no scenario's id", pattern)
		}
	}
	focus, err := regexp.Compile(o.focus())
	if err != nil {
		return nil, fmt.Errorf("--focus: %w", err)
	}
	labelled, err := types.ParseLabelFilter(o.LabelFilter)
	if syntax, ok := errors.AsType[types.GinkgoError](err); ok {
		// Ginkgo's message shows the filter, marked up, above the fault.
		return nil, fmt.Errorf("--label-filter %q: %s", o.LabelFilter, syntax.Message[strings.LastIndex(syntax.Message, "\n")+1:])
	} else if err != nil {
		return nil, fmt.Errorf("--label-filter: %w", err)
	}
	isLeftOut := func(s *scenario.Scenario) bool { return !focus.MatchString(s.ID) || !labelled(labels(s)) }
	if scenarios = slices.DeleteFunc(scenarios, isLeftOut); len(scenarios) == 0 {
		return nil, fmt.Errorf("--label-filter %q matches no scenario", o.LabelFilter)
	}
	return scenarios, nil
}

// focus is the patterns as one expression, which is the same in whatever order they came.
func (o Options) focus() string {
	patterns := slices.Compact(slices.Sorted(slices.Values(o.Focus)))
	if len(patterns) < 2 {
		return strings.Join(patterns, "")
	}
	return "(?:" + strings.Join(patterns, ")|(?:") + ")"
}

// shard deals the scenarios out in turn, so that each part gets some of every area.
func shard(scenarios []*scenario.Scenario, spec string) ([]*scenario.Scenario, error) {
	if spec == "" {
		return scenarios, nil
	}
	index, count, err := archive.ParseShard(spec)
	if err != nil {
		return nil, err
	}
	var part []*scenario.Scenario
	for i, s := range scenarios {
		if i%count == index-1 {
			part = append(part, s)
		}
	}
	if len(part) == 0 {
		return nil, fmt.Errorf("--shard %s matches no scenario: only %d are selected", spec, len(scenarios))
	}
	return part, nil
}
