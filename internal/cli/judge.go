package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
)

func judgeCommand() *cobra.Command {
	var strict bool
	var out string
	var earlier run.Earlier
	command := &cobra.Command{
		Use:   "judge [RUN]",
		Short: "Judge a saved run again, with no cluster",
		Long: `Judge a saved run again, with no cluster.

` + runHelp + `

Exit status is that of run.`,
		Args: needs(cobra.MaximumNArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			return judgeAgain(command, runOrLatest(args), strict, out, earlier)
		},
	}
	command.Flags().BoolVar(&strict, "strict", false, "fail on advisory findings too")
	command.Flags().StringVar(&out, "out", "", "a `folder` for a new report")
	earlier.Bind(command.Flags())
	return command
}

func judgeAgain(command *cobra.Command, path string, strict bool, dir string, earlier run.Earlier) error {
	// The folder may be the run's own, and must not get another report between the reading and the writing.
	out, err := run.ClaimOutput(dir, command.OutOrStdout())
	if err != nil {
		return err
	}
	defer out.Release()
	saved, err := reports.Open(path)
	if err != nil {
		return err
	}
	saved.Settings.Strict = saved.Settings.Strict || strict
	before := slices.Clone(saved.Scenarios)
	evidence, err := archive.JudgeAgain(saved)
	if err != nil {
		return err
	}
	if err := earlier.Mark(saved.Report, command.ErrOrStderr()); err != nil {
		return err
	}
	for i, entry := range saved.Scenarios {
		line := entry.Line()
		if entry.Outcome != before[i].Outcome {
			line += fmt.Sprintf(" [was %s]", before[i].Outcome)
		}
		out.Listing += line + "\n"
	}
	return out.Conclude(saved.Report, evidence, true)
}
