package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/internal/exit"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports"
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

func compareCommand() *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "List what newly fails, was fixed, added or removed, or got slower",
		Long: `List what newly fails, was fixed, added or removed, or got slower between two
runs. Each is a run's --out folder, or its report.json.

Exit status is 0 with no regression, and 1 with one: a scenario that newly fails,
or that passed and whose feature is no longer claimed. It is 2 with no answer:
bad input, a new run that is unfinished or inconclusive, or nothing in common.`,
		Example: `  wfconform compare reports/yesterday reports/latest
  wfconform compare old new -o markdown >> "$GITHUB_STEP_SUMMARY"`,
		Args: needs(cobra.ExactArgs(2)),
		RunE: func(command *cobra.Command, paths []string) error {
			old, oldErr := reports.Open(paths[0])
			current, err := reports.Open(paths[1])
			if err := errors.Join(oldErr, err); err != nil {
				return err
			}
			comparison := reports.Compare(old.Report, current.Report)
			if err := printComparison(command.OutOrStdout(), comparison, format); err != nil || comparison.ExitStatus() == 0 {
				return err
			}
			return exit.Code(comparison.ExitStatus())
		},
	}
	command.Flags().StringVarP(&format, "output", "o", "text", "the `format`: text, markdown or json")
	return command
}

func printComparison(out io.Writer, comparison *reports.Comparison, format string) (err error) {
	switch format {
	case "text":
		_, err = io.WriteString(out, comparison.Text())
	case "markdown":
		_, err = io.WriteString(out, comparison.Markdown())
	case "json":
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		err = encoder.Encode(comparison)
	default:
		err = fmt.Errorf("--output is text, markdown or json, not %q", format)
	}
	return err
}

func mergeCommand() *cobra.Command {
	var out string
	command := &cobra.Command{
		Use:   "merge PATH...",
		Short: "Join the reports of a run's shards into one",
		Long: `Join the reports of a run's shards into one, with their evidence. Each PATH is
the report.json of a run with --shard I/N, or a folder that is searched for them.

Exit status is that of run. It is also 2, and nothing is written, if a shard is
missing, given twice, edited, or from another run.`,
		Example: "  wfconform merge shards --out tonight",
		Args:    needs(cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, paths []string) error {
			shards, err := reports.OpenAll(paths...)
			if err != nil {
				return err
			}
			return run.Merge(shards, out, command.OutOrStdout())
		},
	}
	command.Flags().StringVar(&out, "out", run.DefaultOut, "the `folder` for the merged report")
	return command
}
