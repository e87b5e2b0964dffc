package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/harness/scenario"
)

func lintCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "lint PATH...",
		Short: "Check scenario files and folders, without running them",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			var failures []error
			count := 0
			for _, path := range paths {
				scenarios, err := scenario.LoadPath(path)
				count, failures = count+len(scenarios), append(failures, err, scenario.CheckRules(scenarios))
			}
			if err := errors.Join(failures...); err != nil {
				return err
			}
			_, err := fmt.Fprintf(command.OutOrStdout(), "No problems. Scenarios read: %d.\n", count)
			return err
		},
	}
}
