package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/reports/site"
	"github.com/wfconform/wfconform/reports/terminal"
	"github.com/wfconform/wfconform/suites"
)

func publishCommand() *cobra.Command {
	var replace, rebuild bool
	command := &cobra.Command{
		Use:   "publish RUN FOLDER",
		Short: "Add a report to a site of published results",
		Long: `Copy a report to FOLDER/<engine>/<version>, without its evidence and without the
paths of the machine that ran it. The files that its commands need go with it:
your target, and those of your own scenarios that did not pass. Then build a
static site of all the reports in FOLDER, with a page for each release and each
defect. Nothing is uploaded.

A report that is there already is replaced, unless it covers more than this one
or comes from another type of cluster. That takes --replace.

With --rebuild, give only FOLDER. Its site is built again, and no report changes.

Exit status is 0, or 2 if the report was edited, or was not written. With
--rebuild it is also 2 if the site had to leave something out.`,
		Example: "  wfconform publish reports/latest public\n  wfconform publish --rebuild public",
		Args: needs(func(command *cobra.Command, args []string) error {
			if rebuild {
				return cobra.ExactArgs(1)(command, args)
			}
			return cobra.ExactArgs(2)(command, args)
		}),
		RunE: func(command *cobra.Command, args []string) error {
			out, folder := command.OutOrStdout(), args[len(args)-1]
			suite, err := run.BuiltIn(suites.Specs())
			if err == nil && !rebuild {
				err = publishReport(out, args[0], folder, replace)
			}
			if err != nil {
				return err
			}
			leftOut, err := site.Build(folder, suite)
			for _, each := range leftOut {
				_, _ = fmt.Fprintln(out, "Note:", terminal.OneLine(each))
			}
			if err == nil {
				_, err = fmt.Fprintln(out, "Site:  ", terminal.Safe(filepath.Join(folder, reports.HTMLFile)))
			}
			if err == nil && rebuild && len(leftOut) > 0 {
				return run.NoAnswer
			}
			return err
		},
	}
	command.Flags().BoolVar(&replace, "replace", false, "replace even a report that covers more, or comes from another type of cluster")
	command.Flags().BoolVar(&rebuild, "rebuild", false, "only build the site of the reports that FOLDER has")
	command.MarkFlagsMutuallyExclusive("replace", "rebuild")
	return command
}

func publishReport(out io.Writer, from, folder string, replace bool) error {
	saved, err := reports.Open(from)
	if err != nil {
		return err
	}
	dir, err := archive.Publish(saved, folder, replace)
	if err != nil {
		return err
	}
	saved.File = filepath.Join(dir, reports.JSONFile)
	text := fmt.Sprintln("Report:", terminal.OneLine(saved.File))
	for _, name := range []string{archive.TargetDir, archive.ScenariosDir} {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			text += fmt.Sprintln("With:  ", terminal.OneLine(filepath.Join(dir, name)))
		}
	}
	for _, gap := range archive.Gaps(saved) {
		text += fmt.Sprintln("Note: readers will be told this.", terminal.OneLine(gap))
	}
	_, err = io.WriteString(out, text)
	return err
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
