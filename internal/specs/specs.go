// Package specs turns scenarios into Ginkgo specs: a container for each area,
// and a spec for each scenario, which collects its history and matches it.
package specs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"
	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports/terminal"
)

const description = "wfconform"

// Run plays the scenarios that the options and Ginkgo's filters select, and writes the report. Like Ginkgo's
// RunSpecs it works once in a process. rerun may be nil.
func Run(ctx context.Context, t ginkgo.GinkgoTestingT, options run.Options, out io.Writer, rerun func(id string) string) error {
	suite, reporter := ginkgo.GinkgoConfiguration()
	if suite.ParallelTotal > 1 {
		return errors.New("run the suites without `ginkgo -p`: one process already plays all scenarios at once, and each further one would start a cluster of its own")
	}
	if suite.Timeout == types.NewDefaultSuiteConfig().Timeout {
		// Ginkgo's own hour would cut short a run for which go test allows more.
		suite.Timeout = math.MaxInt64 / 2
	}
	r, err := run.Prepare(ctx, options, out)
	if err != nil {
		return err
	}
	defer r.Close()
	if rerun != nil {
		r.Rerun = rerun
	}
	var selected []*scenario.Scenario
	ginkgo.BeforeSuite(func() {
		ginkgo.DeferCleanup(r.Stop)
		if err := r.Start(selected); err != nil {
			ginkgo.Fail(terminal.Inert(err.Error()))
		}
	})
	describeAreas(r)
	if selected = preview(r, suite, reporter); len(selected) == 0 {
		return errors.New("Ginkgo's filters match no scenario") //nolint:staticcheck // Ginkgo is a name.
	}
	if ginkgo.RunSpecs(t, description, suite, reporter); suite.DryRun {
		return nil
	}
	return r.Finish(run.Ending{GinkgoFilter: ginkgoFilter(suite, len(selected) < len(r.Scenarios))})
}

func describeAreas(r *run.Run) {
	var areas []string
	for _, s := range r.Scenarios {
		if !slices.Contains(areas, s.Area()) {
			areas = append(areas, s.Area())
		}
	}
	for _, area := range areas {
		ginkgo.Describe(terminal.Inert(area), func() {
			for _, s := range r.Scenarios {
				if s.Area() == area {
					ginkgo.It(terminal.Inert(s.ID), ginkgo.Label(r.Labels(s)...), func(ctx ginkgo.SpecContext) { check(ctx, r, s.ID) })
				}
			}
		})
	}
}

// preview asks Ginkgo which specs it will run, so that all their scenarios can start together.
func preview(r *run.Run, suite types.SuiteConfig, reporter types.ReporterConfig) []*scenario.Scenario {
	willRun := map[string]bool{}
	for _, spec := range ginkgo.PreviewSpecs(description, suite, reporter).SpecReports {
		willRun[spec.LeafNodeText] = spec.LeafNodeType == types.NodeTypeIt && spec.State == types.SpecStatePassed
	}
	return slices.DeleteFunc(slices.Clone(r.Scenarios), func(s *scenario.Scenario) bool { return !willRun[terminal.Inert(s.ID)] })
}

func check(ctx context.Context, r *run.Run, id string) {
	result, err := r.Result(ctx, id)
	gomega.NewGomega(ginkgo.Fail).Expect(err).NotTo(gomega.HaveOccurred())
	rerun := "To run it again: " + r.Rerun(id)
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
