package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/reports/terminal"
	"github.com/wfconform/wfconform/reports/trend"
)

const compareHelp = `List what newly fails, was fixed, added or removed, or got slower between two
runs. Each is a run's --out folder, or its report.json.

Exit status is 0 with no regression, and 1 with one: a scenario that newly fails,
or that passed and whose feature is no longer claimed. It is 2 with no answer:
bad input, a new run that is unfinished or inconclusive, or nothing in common.

A known race that happens to pass is neither a fix nor, next time, a regression.
With --latest, nor is a scenario that the runs in the folder show to be flaky.

A run that cannot start may write no report, so --latest says how old the newest
one is. Heed the run's own exit status too.`

func compareCommand() *cobra.Command {
	var format, latest string
	command := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "List what newly fails, was fixed, added or removed, or got slower",
		Long:  compareHelp,
		Example: `  wfconform compare before after
  wfconform compare --latest runs -o markdown >> "$GITHUB_STEP_SUMMARY"`,
		Args: needs(func(command *cobra.Command, paths []string) error {
			if latest != "" && len(paths) > 0 {
				return errors.New("--latest takes the place of OLD and NEW")
			} else if latest != "" {
				return nil
			}
			return cobra.ExactArgs(2)(command, paths)
		}),
		RunE: func(command *cobra.Command, paths []string) error {
			if !slices.Contains([]string{"text", "markdown", "json"}, format) {
				return fmt.Errorf("--output is text, markdown or json, not %q", format)
			}
			if latest != "" {
				return compareLatest(command, latest, format)
			}
			old, oldErr := reports.Open(paths[0])
			current, currentErr := reports.Open(paths[1])
			if err := errors.Join(oldErr, currentErr); err != nil {
				return err
			}
			return printComparison(command.OutOrStdout(), archive.Compare(old.Report, current.Report), format)
		},
	}
	command.Flags().StringVar(&latest, "latest", "", "compare the newest run in a `folder` of runs with the last one before it that gave an answer")
	command.Flags().StringVarP(&format, "output", "o", "text", "the `format`: text, markdown or json")
	return command
}

func compareLatest(command *cobra.Command, folder, format string) error {
	runs, err := archive.OpenAll(folder)
	if err != nil {
		return err
	}
	earlier, newest := archive.Latest(runs)
	_, _ = fmt.Fprintf(command.ErrOrStderr(), "The newest run, %s, started %s.\n", terminal.OneLine(newest.File), archive.Age(newest.Report, time.Now()))
	switch {
	case earlier != nil:
		var others []*trend.Run
		for _, saved := range runs {
			if saved.Altered == "" {
				others = append(others, trend.RunOf(saved))
			}
		}
		return printComparison(command.OutOrStdout(), archive.Compare(earlier, newest.Report, others...), format)
	case newest.ExitStatus() == int(run.NoAnswer):
		return errors.New("the newest run gave no answer, and there is no earlier one of its kind that did")
	case newest.ExitStatus() != 0 && slices.ContainsFunc(runs, func(other reports.Saved) bool {
		return other.File != newest.File && other.ExitStatus() != int(run.NoAnswer)
	}):
		return errors.New("the newest run has failures, and no earlier one of its engine, type of cluster and selection can tell whether they are new: name the two runs to compare")
	}
	_, err = fmt.Fprintln(command.ErrOrStderr(), "Nothing to compare yet: no earlier run of this kind gave an answer.")
	return err
}

// printComparison returns the comparison's exit status as an error.
func printComparison(out io.Writer, comparison *archive.Comparison, format string) (err error) {
	switch format {
	case "markdown":
		_, err = io.WriteString(out, comparison.Markdown())
	case "json":
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		err = encoder.Encode(comparison)
	default:
		_, err = io.WriteString(out, comparison.Text())
	}
	if status := comparison.ExitStatus(); err == nil && status != 0 {
		return run.Exit(status)
	}
	return err
}
