package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports/terminal"
)

func historyCommand() *cobra.Command {
	var out string
	command := &cobra.Command{
		Use:   "history PATH...",
		Short: "Draw a page of how each scenario fared over many runs",
		Long: `Draw one static page from stored runs: each scenario's outcomes over time, when it
first failed, its flake rate and its duration, and the explorer's findings. Each
PATH is a report.json or a findings.json, or a folder that is searched for them.

Exit status is 0 if the page was written, whatever it shows, and 2 if not.`,
		Example: "  wfconform history runs explored --out runs/history.html",
		Args:    needs(cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, paths []string) error {
			shelf, err := run.ReadShelf(paths, command.ErrOrStderr())
			if err != nil {
				return err
			}
			if len(shelf.Runs)+len(shelf.Explorations) == 0 {
				return errors.New("there is no report to draw in " + strings.Join(paths, " or "))
			}
			summary, err := shelf.WritePage(out)
			if err != nil {
				return fmt.Errorf("--out: %w", err)
			}
			_, err = fmt.Fprintf(command.OutOrStdout(), "%sPage: %s\n", summary, terminal.OneLine(out))
			return err
		},
	}
	command.Flags().StringVar(&out, "out", "history.html", "the `file` for the page")
	return command
}
