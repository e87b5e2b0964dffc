// Package cli is the wfconform command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
	"k8s.io/klog/v2"

	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/internal/cli/check"
	"github.com/wfconform/wfconform/internal/cli/explore"
	"github.com/wfconform/wfconform/internal/cli/simulate"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports/terminal"
)

// Main runs the command line of this process, and returns its exit status.
func Main() int {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200) // At the default, collection is an eighth of a run's own work, and a third of a long simulation.
	}
	klog.SetSlogLogger(slog.New(slog.DiscardHandler)) // client-go logs each request that is cut off, and returns what matters as an error.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A reader that goes away, as `head` does, must not cost the report or leave a cluster behind.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	// Every command prints text from files, pods or engines, so the guard is here and not in each.
	stdout, stderr, command := terminal.NewWriter(os.Stdout), terminal.NewWriter(os.Stderr), root()
	command.SetOut(stdout)
	command.SetErr(stderr)
	err := command.ExecuteContext(ctx)
	if flushErr := errors.Join(stdout.Flush(), stderr.Flush()); err == nil {
		err = flushErr
	}
	if code, isCode := errors.AsType[run.Exit](err); isCode {
		return int(code)
	}
	if err != nil {
		_, _ = fmt.Fprintln(stderr, "wfconform:", terminal.Safe(err.Error()))
		return int(run.NoAnswer)
	}
	return 0
}

func root() *cobra.Command {
	command := &cobra.Command{
		Use:     "wfconform",
		Short:   "Test whether a workflow engine behaves as the argoproj.io/v1alpha1 API should",
		Version: programs.Version(), SilenceUsage: true, SilenceErrors: true,
	}
	command.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
	})
	command.AddCommand(runCommand(), judgeCommand(), lintCommand(), simulate.Command(), explore.Command(newOptions()), initCommand(), doctorCommand(), manifestsCommand(), cleanCommand(), versionCommand())
	command.AddCommand(compareCommand(), historyCommand(), mergeCommand(), matrixCommand(), publishCommand(), verifyCommand(), pinCommand())
	command.AddCommand(recordCommand(), listCommand(), explainCommand(), schemaCommand(), storeCommand(), proxyCommand())
	command.AddCommand(check.Command(newOptions()))
	command.AddCommand(attachCommand(), cancelCommand(), keeperCommand(), shardCommand())
	for _, each := range command.Commands() {
		run.RefuseRepeats(each.Flags())
	}
	addCompletions(command)
	addHelp(command)
	return command
}

// addHelp makes an unknown command an error, which cobra would answer with the usage and status 0.
func addHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Args = func(_ *cobra.Command, words []string) error {
		command, rest, err := root.Find(words)
		if err != nil {
			return err
		}
		return cobra.NoArgs(command, rest)
	}
}
