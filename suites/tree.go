package suites

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/spec"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports/terminal"
)

const description = "wfconform"

// runTree plays the scenarios that the options and Ginkgo's filters select, and writes the report. They are all played at once,
// and each Ginkgo spec waits for its own verdict. Like Ginkgo's RunSpecs it works once in a process. rerun may be nil.
func runTree(ctx context.Context, t ginkgo.GinkgoTestingT, options run.Options, out io.Writer, rerun func(id string) string) error {
	suite, reporter := ginkgo.GinkgoConfiguration()
	if suite.ParallelTotal > 1 {
		return errors.New("run the suites without `ginkgo -p`: one process already plays all scenarios at once, and each further one would start a cluster of its own")
	}
	if suite.Timeout == types.NewDefaultSuiteConfig().Timeout {
		// Ginkgo's own hour would cut short a run for which go test allows more.
		suite.Timeout = math.MaxInt64 / 2
	}
	options.Specs = Specs()
	r, err := run.Prepare(ctx, options, out)
	if err != nil {
		return err
	}
	defer r.Close()
	if r.Quiet = true; rerun != nil {
		r.Rerun = rerun
	}
	var selected []*scenario.Scenario
	ginkgo.BeforeSuite(func() {
		ginkgo.DeferCleanup(r.Stop)
		if err := r.Start(selected); err != nil {
			ginkgo.Fail(terminal.Inert(err.Error()))
		}
	})
	describeTree(r, slices.Concat(options.Specs, options.AddedSpecs))
	if selected = preview(r, suite, reporter); len(selected) == 0 {
		return errors.New("Ginkgo's filters match no scenario") //nolint:staticcheck // Ginkgo is a name.
	}
	if ginkgo.RunSpecs(t, description, suite, reporter); suite.DryRun {
		return nil
	}
	return r.Finish(run.Ending{GinkgoFilter: ginkgoFilter(suite, len(selected) < len(r.Scenarios))})
}

// describeTree makes a container of each area, and a spec of each scenario.
func describeTree(r *run.Run, inGo spec.Tree) {
	byArea := map[string][]*scenario.Scenario{}
	for _, s := range r.Scenarios {
		byArea[s.Area()] = append(byArea[s.Area()], s)
	}
	for _, area := range slices.Sorted(maps.Keys(byArea)) {
		ginkgo.Describe(terminal.Inert(area), cmp.Or(areas[area], types.NewCodeLocation(0)), func() {
			for _, s := range byArea[area] {
				ginkgo.It(terminal.Inert(s.ID), ginkgo.Label(r.Labels(s)...), locate(s, inGo), func(ctx ginkgo.SpecContext) { tell(ctx, r, s) })
			}
		})
	}
}

// locate is where a scenario is written, for Ginkgo's output and its --focus-file.
func locate(s *scenario.Scenario, inGo spec.Tree) types.CodeLocation {
	if i := slices.IndexFunc(inGo, func(each spec.Spec) bool { return each.ID == s.ID }); i >= 0 && s.Go != nil {
		return types.CodeLocation{FileName: inGo[i].File, LineNumber: inGo[i].Line}
	}
	return types.CodeLocation{FileName: terminal.Inert(s.ID) + ".yaml", LineNumber: 1}
}

// preview asks Ginkgo which specs it will run, so that all their scenarios can start together.
func preview(r *run.Run, suite types.SuiteConfig, reporter types.ReporterConfig) []*scenario.Scenario {
	willRun := map[string]bool{}
	for _, spec := range ginkgo.PreviewSpecs(description, suite, reporter).SpecReports {
		willRun[spec.LeafNodeText] = spec.LeafNodeType == types.NodeTypeIt && spec.State == types.SpecStatePassed
	}
	return slices.DeleteFunc(slices.Clone(r.Scenarios), func(s *scenario.Scenario) bool { return !willRun[terminal.Inert(s.ID)] })
}

// tell hands Ginkgo the verdict that the run has made.
func tell(ctx context.Context, r *run.Run, s *scenario.Scenario) {
	ginkgo.By("awaiting the verdict on: " + terminal.Inert(s.Title))
	result, err := r.Result(ctx, s.ID)
	if err != nil {
		ginkgo.Fail(terminal.Inert(err.Error()))
	}
	rerun := "To run it again: " + r.Rerun(s.ID)
	switch verdict := result.Verdict(); {
	case verdict.Outcome == judge.Skipped, verdict.Outcome == judge.Unsupported:
		ginkgo.Skip(terminal.Inert(fmt.Sprintf("%s: %s", verdict.Outcome, verdict.Reason)))
	case verdict.Outcome == judge.Inconclusive:
		ginkgo.Fail(terminal.Inert(fmt.Sprintf("Inconclusive, through no fault of the engine: %s\n%s", verdict.Reason, rerun)))
	case result.Expected():
		ginkgo.AddReportEntry("known failure", terminal.Inert(result.Known.Reason))
	case verdict.Outcome == judge.Failed:
		ginkgo.Fail(terminal.Inert(result.Explanation + "\n" + rerun))
	}
}

// ginkgoFilter tells Ginkgo's filters as flags. A spec that is focused in code narrows a run without any.
func ginkgoFilter(suite types.SuiteConfig, narrowed bool) string {
	var words []string
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				words = append(words, "--ginkgo."+flag, value)
			}
		}
	}
	add("focus", suite.FocusStrings...)
	add("skip", suite.SkipStrings...)
	add("focus-file", suite.FocusFiles...)
	add("skip-file", suite.SkipFiles...)
	add("label-filter", suite.LabelFilter)
	add("sem-ver-filter", suite.SemVerFilter)
	if len(words) == 0 && narrowed {
		return "(Ginkgo left scenarios out)"
	}
	return format.ShellLine(words)
}
