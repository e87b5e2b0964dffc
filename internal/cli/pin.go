package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/internal/authoring/pin"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/reports/terminal"
)

func pinCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "pin TARGET PATH...",
		Short: "Print a target file with the symptoms of its known failures",
		Long: `Print the file TARGET, with each known failure that only names the checks that it
breaks pinned to the symptoms that saved runs show. Each PATH is a report.json, or a
folder that is searched for them. The file itself is not changed.

Exit status is 0, 1 if no run shows the failure of some entry, and 2 on bad input.`,
		Example: "  wfconform pin target.yaml reports/latest > pinned.yaml",
		Args:    needs(cobra.MinimumNArgs(2)),
		RunE: func(command *cobra.Command, args []string) error {
			data, err := os.ReadFile(args[0])
			if err != nil {
				return err
			}
			runs, err := archive.OpenAll(args[1:]...)
			if err != nil {
				return err
			}
			pinned, left, err := pin.Target(args[0], data, runs)
			if err != nil {
				return err
			}
			if _, err := command.OutOrStdout().Write(pinned); err != nil || len(left) == 0 {
				return err
			}
			for _, id := range left {
				_, _ = fmt.Fprintf(command.ErrOrStderr(), "%s is not pinned: no run fails it in the checks that its entry names\n", terminal.OneLine(id))
			}
			return run.Failed
		},
	}
}
