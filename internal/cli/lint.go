package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/internal/authoring/lint"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports/terminal"
)

func lintCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "lint PATH...",
		Short: "Check scenario and target files, without running them",
		Long: `Check scenario and target files, and folders of them, without running them.

It finds an unknown field in a scenario, its claims or its manifests, an unknown
rule, node, feature or time mark, and a scenario that could never fail. Each problem
is a line that starts with FILE:LINE:COLUMN. A scenario lists under allowUnknown what
is wrong on purpose. run and simulate refuse the same scenarios.

Exit status is 0 with no problem, and 2 with one.`,
		Example: "  wfconform lint scenarios/ my-target.yaml",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			summary, problems := lint.Paths(paths)
			if problems != nil {
				// With no prefix, an editor can jump to the first problem too.
				_, _ = fmt.Fprintln(command.ErrOrStderr(), terminal.Safe(problems.Error()))
				return run.NoAnswer
			}
			_, err := fmt.Fprintln(command.OutOrStdout(), summary)
			return err
		},
	}
}
