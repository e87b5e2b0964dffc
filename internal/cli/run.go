package cli

import (
	"io"
	"math"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/formatter"
	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/internal/simulation"
)

func runCommand() *cobra.Command {
	options := run.Options{Simulator: simulation.Open}
	command := &cobra.Command{
		Use:   "run",
		Short: "Play the scenarios against an engine, and write a report",
		Long: `Play the scenarios against an engine, and write a report.

Exit status is 0 with no unexpected failure, 1 with one, and 2 when the run
could not give an answer, as when a core scenario had to be skipped.`,
		Example: `  wfconform run --label-filter smoke
  wfconform run --target argo --engine-dir ./argo --engine-version v4.1.2
  wfconform run --cluster existing --context staging -n conformance --target vendor.yaml`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			// Ginkgo would report specs in its own order, long after their scenarios ended.
			formatter.ColorableStdOut, formatter.ColorableStdErr = io.Discard, io.Discard
			suite, reporter := ginkgo.GinkgoConfiguration()
			suite.Timeout = math.MaxInt64 / 2
			return run.Suites(command.Context(), options, run.Frontend{
				T: noTest{}, Suite: suite, Reporter: reporter, Progress: command.OutOrStdout(), PrintFailures: true,
			})
		},
	}
	command.Flags().SortFlags = false
	options.Bind(command.Flags())
	return command
}

// noTest stands in for a *testing.T. The result of the specs is also what Ginkgo returns.
type noTest struct{}

func (noTest) Fail() {}

func judgeCommand() *cobra.Command {
	var options run.RejudgeOptions
	command := &cobra.Command{
		Use:   "judge [RUN]",
		Short: "Judge a saved run again, with no cluster",
		Long: `Judge a saved run again, with no cluster.

` + runHelp + `

Exit status is that of run.`,
		Args: needs(cobra.MaximumNArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			return run.Rejudge(runOrLatest(args), options, command.OutOrStdout())
		},
	}
	command.Flags().BoolVar(&options.Strict, "strict", false, "fail on advisory findings too")
	command.Flags().StringVar(&options.Out, "out", "", "a `folder` for a new report")
	return command
}
