// Package specs turns scenarios into Ginkgo specs: a container for each area,
// and a spec for each scenario, which collects its history and matches it.
package specs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"
	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/matchers"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/schedule"
	"github.com/wfconform/wfconform/reports/terminal"
)

const description = "wfconform"

// Harness plays scenarios for the specs.
type Harness interface {
	// Start makes the cluster and the engine ready, and starts playing the scenarios concurrently.
	Start(selected []*scenario.Scenario) error
	// Result waits for a scenario's result.
	Result(ctx context.Context, id string) (*schedule.Result, error)
	// Stop ends all that Start began.
	Stop()
	// RerunCommand is a command line that runs the scenario alone.
	RerunCommand(id string) string
}

// Config says what to run.
type Config struct {
	Scenarios []*scenario.Scenario
	// Labels gives those that Ginkgo's filters see.
	Labels func(*scenario.Scenario) []string
	Judge  judge.Options
	Suite  types.SuiteConfig
	// Hide takes secrets out of a failure's message.
	Hide     func(string) string
	Reporter types.ReporterConfig
}

// shown is a message as Ginkgo may print it.
func (c Config) shown(message string) string { return terminal.Inert(c.Hide(message)) }

// Run runs the specs that Ginkgo's filters select, and reports whether they
// passed. Like Ginkgo's RunSpecs it works once in a process. An error means that none ran.
func Run(t ginkgo.GinkgoTestingT, harness Harness, config Config) (bool, error) {
	if config.Suite.ParallelTotal > 1 {
		return false, errors.New("run the suites without `ginkgo -p`: one process already plays all scenarios at once, and each further one would start a cluster of its own")
	}
	var selected []*scenario.Scenario
	ginkgo.BeforeSuite(func() {
		ginkgo.DeferCleanup(harness.Stop)
		if err := harness.Start(selected); err != nil {
			ginkgo.Fail(config.shown(err.Error()))
		}
	})
	describeAreas(harness, config)
	if selected = preview(config); len(selected) == 0 {
		return false, errors.New("Ginkgo's filters match no scenario") //nolint:staticcheck // Ginkgo is a name.
	}
	return ginkgo.RunSpecs(t, description, config.Suite, config.Reporter), nil
}

func describeAreas(harness Harness, config Config) {
	var areas []string
	for _, s := range config.Scenarios {
		if !slices.Contains(areas, s.Area()) {
			areas = append(areas, s.Area())
		}
	}
	for _, area := range areas {
		ginkgo.Describe(terminal.Inert(area), func() {
			for _, s := range config.Scenarios {
				if s.Area() == area {
					ginkgo.It(terminal.Inert(s.ID), ginkgo.Label(config.Labels(s)...), func(ctx ginkgo.SpecContext) { check(ctx, harness, s, config) })
				}
			}
		})
	}
}

// preview asks Ginkgo which specs it will run, so that all their scenarios can start together.
func preview(config Config) []*scenario.Scenario {
	willRun := map[string]bool{}
	for _, spec := range ginkgo.PreviewSpecs(description, config.Suite, config.Reporter).SpecReports {
		willRun[spec.LeafNodeText] = spec.LeafNodeType == types.NodeTypeIt && spec.State == types.SpecStatePassed
	}
	return slices.DeleteFunc(slices.Clone(config.Scenarios), func(s *scenario.Scenario) bool { return !willRun[terminal.Inert(s.ID)] })
}

func check(ctx context.Context, harness Harness, s *scenario.Scenario, config Config) {
	fail := func(message string, _ ...int) { ginkgo.Fail(config.shown(message)) }
	g, options := gomega.NewGomega(fail), config.Judge
	result, err := harness.Result(ctx, s.ID)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	play, rerun := result.Decisive(), "To run it again: "+harness.RerunCommand(s.ID)
	switch verdict := result.Verdict(); {
	case verdict.Outcome == judge.Skipped, verdict.Outcome == judge.Unsupported:
		ginkgo.Skip(config.shown(fmt.Sprintf("%s: %s", verdict.Outcome, verdict.Reason)))
	case verdict.Outcome == judge.Inconclusive:
		fail(fmt.Sprintf("Inconclusive, through no fault of the engine: %s\n%s", verdict.Reason, rerun))
	case result.Expected():
		ginkgo.AddReportEntry("known failure", terminal.Inert(result.Known.Reason))
	case verdict.Outcome == judge.Failed && play.RestartAfter > 0:
		// A sweep's verdict rests on two histories, and a matcher sees one.
		fail(fmt.Sprintf("It fails if the engine is restarted after write %d.\n\n%s%s", play.RestartAfter, judge.Explain(s, play.History, verdict), rerun))
	default:
		g.Expect(play.History).To(matchers.Satisfy(s, options), "%s", rerun)
	}
}
