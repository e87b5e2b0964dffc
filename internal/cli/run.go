package cli

import (
	"errors"
	"fmt"
	"os"
	"syscall"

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
	options, watch := newOptions(), false
	command := &cobra.Command{
		Use:   "run",
		Short: "Play the scenarios against an engine, and write a report",
		Long: `Play the scenarios against an engine, and write a report.

Exit status is 0 with no unexpected failure, 1 with one, and 2 when the run
could not give an answer, as when a core scenario had to be skipped.`,
		Example: `  wfconform run --label-filter smoke
  wfconform run --fixtures my-scenario.yaml --watch
  wfconform run --target argo --engine-dir ./argo --engine-version v4.1.2
  wfconform run --cluster existing --context staging -n conformance --target vendor.yaml`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			switch {
			case watch && options.Job.Shards != 0:
				return errors.New("--job and --watch do not go together")
			case watch:
				return watchAcrossBuilds(command, options)
			case options.Job.Shards != 0:
				return run.SuiteAsJob(command.Context(), options, command.OutOrStdout())
			}
			return run.Suite(command.Context(), options, command.OutOrStdout())
		},
	}
	command.Flags().SortFlags = false
	options.Bind(command.Flags())
	options.BindJob(command.Flags())
	command.Flags().BoolVar(&watch, "watch", false, "keep the cluster, and play each scenario again when it is saved, or all when the engine is rebuilt")
	return command
}

// watchAcrossBuilds hands over to a rebuilt wfconform, as the reference engine is rebuilt with it.
func watchAcrossBuilds(command *cobra.Command, options run.Options) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := run.Watch(command.Context(), options, command.OutOrStdout()); !errors.Is(err, run.ErrRebuilt) {
		return err
	}
	_, _ = fmt.Fprintf(command.OutOrStdout(), "%v, so it starts again\n", run.ErrRebuilt)
	return fmt.Errorf("start %s again: %w", self, syscall.Exec(self, os.Args, os.Environ()))
}
