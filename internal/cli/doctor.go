package cli

import (
	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/internal/cli/doctor"
)

func doctorCommand() *cobra.Command {
	options := newOptions()
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Check the machine, cluster, rights and target before a long run",
		Long: `Check the machine, cluster, rights and target before a long run. Give it the
flags that you will give to run.

It starts as that run would, and tries three small workflows: the canary, one
that needs exec and times the engine, and one that needs the engine's client.
It prints each problem with its remedy, and the scenarios that would be skipped
or unsupported. It writes no report, and leaves nothing behind.

Exit status is 0 when the run is ready, 1 with a problem, and 2 when the flags
make no sense or the checks were interrupted. A core scenario that would be
skipped is a problem, since the run could not be conformant.`,
		Example: `  wfconform doctor
  wfconform doctor --cluster existing -n conformance --target target.yaml`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return doctor.Run(command.Context(), options, command.OutOrStdout())
		},
	}
	command.Flags().SortFlags = false
	options.Bind(command.Flags())
	return command
}
