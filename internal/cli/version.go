package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/reports/terminal"
)

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version and commit, and check wfconform's other programs",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			dir, err := programs.Dir()
			if err != nil {
				return err
			}
			_, err = io.WriteString(command.OutOrStdout(), terminal.Safe(describeBuild(programs.CurrentBuild())+describeOthers(dir)))
			return err
		},
	}
}

func describeBuild(build programs.Build) string {
	commit := cmp.Or(build.Commit, "not recorded by this build")
	if build.Modified {
		commit += ", with uncommitted changes"
	}
	return fmt.Sprintf("wfconform version %s\nCommit: %s\nBuilt with %s for %s/%s\n", build, commit, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func describeOthers(dir string) string {
	var text strings.Builder
	var remedy string
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, name := range programs.Others() {
		build, err := programs.Inspect(filepath.Join(dir, name))
		state := build.String()
		if err != nil {
			state, remedy = err.Error(), programs.Remedy()+".\n"
		} else if build == (programs.Build{}) {
			state = "has no version stamp"
		}
		_, _ = fmt.Fprintf(table, "  %s\t%s\n", name, state)
	}
	_ = table.Flush() // A builder cannot fail.
	return fmt.Sprintf("Other programs, in %s:\n%s%s", dir, &text, remedy)
}
