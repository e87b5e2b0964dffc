package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports/archive"
)

// needs checks the number of arguments, and answers with the command's form.
func needs(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if err := check(command, args); err != nil {
			return fmt.Errorf("%w; usage: %s", err, command.UseLine())
		}
		return nil
	}
}

const runHelp = "RUN is a run's --out folder, or its report.json (default " + run.DefaultOut + ")."

func runOrLatest(args []string) string { return append(args, run.DefaultOut)[0] }

func mergeCommand() *cobra.Command {
	var out string
	var earlier run.Earlier
	command := &cobra.Command{
		Use:   "merge PATH...",
		Short: "Join the reports of a run's shards into one",
		Long: `Join the reports of a run's shards into one, with their evidence. Each PATH is
the report.json of a run with --shard I/N, or a folder that is searched for them.

Exit status is that of run. It is also 2, and nothing is written, if a shard is
missing, given twice or from another run, or if its report or evidence was edited
or deleted.`,
		Example: "  wfconform merge shards --earlier runs --out runs/tonight",
		Args:    needs(cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, paths []string) error {
			shards, err := archive.OpenAll(paths...)
			if err != nil {
				return err
			}
			report, evidence, err := archive.Merge(shards)
			if err != nil {
				return err
			}
			output, err := run.ClaimOutput(out, command.OutOrStdout())
			if err != nil {
				return err
			}
			defer output.Release()
			if err := earlier.Mark(report, command.ErrOrStderr()); err != nil {
				return err
			}
			return output.Conclude(report, evidence, true)
		},
	}
	command.Flags().StringVar(&out, "out", run.DefaultOut, "the `folder` for the merged report")
	earlier.Bind(command.Flags())
	return command
}
