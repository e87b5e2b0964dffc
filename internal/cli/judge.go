package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
)

func judgeCommand() *cobra.Command {
	var strict bool
	var out string
	command := &cobra.Command{
		Use:   "judge [RUN]",
		Short: "Judge a saved run again, with no cluster",
		Long: `Judge a saved run again, with no cluster.

` + runHelp + `

Exit status is that of run.`,
		Args: needs(cobra.MaximumNArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			return judgeAgain(runOrLatest(args), strict, out, command.OutOrStdout())
		},
	}
	command.Flags().BoolVar(&strict, "strict", false, "fail on advisory findings too")
	command.Flags().StringVar(&out, "out", "", "a `folder` for a new report")
	return command
}

func judgeAgain(path string, strict bool, dir string, stdout io.Writer) error {
	// The folder may be the run's own, and must not get another report between the reading and the writing.
	out, err := run.ClaimOutput(dir, stdout)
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
	for i, entry := range saved.Scenarios {
		line := entry.Line()
		if entry.Outcome != before[i].Outcome {
			line += fmt.Sprintf(" [was %s]", before[i].Outcome)
		}
		_, _ = fmt.Fprintln(stdout, line)
	}
	return out.Conclude(saved.Report, evidence, true)
}
