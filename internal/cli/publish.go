package cli

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/reports/terminal"
	"github.com/wfconform/wfconform/suites"
)

func publishCommand() *cobra.Command {
	var replace bool
	command := &cobra.Command{
		Use:   "publish RUN FOLDER",
		Short: "Copy a report for sharing, without its evidence or local paths",
		Long: `Copy a report to FOLDER/<engine>/<version>, without its evidence and without the
paths of the machine that ran it. Nothing is uploaded.

A report that is there already is replaced, unless it covers more than this one
or comes from another type of cluster. That takes --replace.

Exit status is 0, or 2 if the report was edited, or was not written.`,
		Example: "  wfconform publish reports/latest reports/published",
		Args:    needs(cobra.ExactArgs(2)),
		RunE: func(command *cobra.Command, args []string) error {
			saved, err := reports.Open(args[0])
			if err != nil {
				return err
			}
			dir, err := archive.Publish(saved, args[1], replace)
			if err == nil {
				_, err = fmt.Fprintln(command.OutOrStdout(), "Report:", terminal.Safe(filepath.Join(dir, reports.JSONFile)))
			}
			return err
		},
	}
	command.Flags().BoolVar(&replace, "replace", false, "replace even a report that covers more, or comes from another type of cluster")
	return command
}

func verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verify [RUN]",
		Short: "Check that a report shows conformance to this version's suite",
		Long: `Check that a report shows conformance to this version's suite: it is unedited and
unfiltered, comes from a real cluster, ran the fixtures that are built into this
program, and passed every core scenario of its line.

` + runHelp + `

Exit status is 0 if so, 1 if not, and 2 if the report does not open.`,
		Example: "  wfconform verify reports/latest",
		Args:    needs(cobra.MaximumNArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			saved, err := reports.Open(runOrLatest(args))
			if err != nil {
				return err
			}
			suite, err := run.Options{Specs: suites.Specs(), TargetOptions: run.TargetOptions{Line: saved.Line}}.Selected()
			if err != nil {
				return err
			}
			text, isProof := archive.Verify(saved, suite)
			if _, err := io.WriteString(command.OutOrStdout(), text); err != nil || isProof {
				return err
			}
			return run.Failed
		},
	}
}

func matrixCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "matrix PATH...",
		Short: "Print a Markdown table of engines and versions against features",
		Long: `Print a Markdown table of engines and versions against core and the features.
Each PATH is a report.json, or a folder that is searched for them. A row shows
the newest whole run of its version on its type of cluster, or else the newest
that was filtered or ended early. Reports of different fixtures get tables of
their own.

Exit status is 0, or 2 if a report was edited or does not open.`,
		Example: "  wfconform matrix reports/published",
		Args:    needs(cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, paths []string) error {
			runs, err := archive.OpenAll(paths...)
			if err != nil {
				return err
			}
			matrix, err := archive.Matrix(runs)
			if err != nil {
				return err
			}
			if err := warnOfOtherFixtures(command.ErrOrStderr(), runs); err != nil {
				return err
			}
			_, err = io.WriteString(command.OutOrStdout(), matrix)
			return err
		},
	}
}

func warnOfOtherFixtures(out io.Writer, runs []reports.Saved) error {
	suite, err := run.BuiltIn(suites.Specs())
	if err != nil {
		return err
	}
	fixtures := scenario.SuiteDigest(suite)
	for _, saved := range runs {
		if saved.FixturesDigest != fixtures {
			_, _ = fmt.Fprintf(out, "Note: %s did not run this version's fixtures, %s.\n", terminal.Safe(saved.File), format.ShortDigest(fixtures))
		}
	}
	return nil
}
