package cli

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/internal/simulation"
	"github.com/wfconform/wfconform/suites"
)

// newOptions has what only this program holds.
func newOptions() run.Options {
	return run.Options{Specs: suites.Specs(), Harness: harness.Options{Simulator: simulation.Cluster{}}}
}

func runCommand() *cobra.Command {
	options := newOptions()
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
			debug.SetGCPercent(200) // At the default, collection is an eighth of this process's work.
			return run.Suite(command.Context(), options, command.OutOrStdout())
		},
	}
	command.Flags().SortFlags = false
	options.Bind(command.Flags())
	return command
}
