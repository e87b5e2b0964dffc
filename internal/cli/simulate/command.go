// Package simulate is the `wfconform simulate` command, which runs anyone's workflow in virtual time.
package simulate

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/format"
)

type flags struct {
	parameters []string
	entrypoint string
	output     string
	stubs      []string
	actions    []string
	limits     world.Limits
	runs       int
	start      time.Time
	version    string
}

// Command returns the command. Its error is exit.Failed for an answer of no, and anything else for no answer.
func Command() *cobra.Command {
	var f flags
	cmd := &cobra.Command{
		Use:   "simulate [FILE...]",
		Short: "Run a workflow in virtual time, with no cluster, and explain each decision",
		Long: `Run a workflow on the reference engine in virtual time, and explain each decision.

Give Workflow files together with the WorkflowTemplates and ConfigMaps that they use. A folder
stands for the files in it, and - or no FILE for standard input. A Scenario among them adds stubs,
actions and expectations. A CronWorkflow is run up to its first tick, or for --runs workflows.

Nothing runs on this machine. Shell steps are interpreted; any other program is assumed to
succeed, and each such assumption is listed. A result that rests on one is no answer, until a
stub says what the step does.

The exit status is 0 if the workflow succeeded, 1 if it ended otherwise, and 2 if there is no
answer. With expectations it is 0 if they hold, and 1 if they do not.`,
		Example: `  wfconform simulate workflow.yaml -p size=3
  wfconform simulate workflow.yaml --stub train.duration=20m --stub 'train(0).oom'
  wfconform simulate workflow.yaml --at '5s retry -p fail=false'`,
		SilenceUsage: true,
		RunE:         func(cmd *cobra.Command, files []string) error { return f.run(cmd, files) },
	}
	set := cmd.Flags()
	set.StringArrayVarP(&f.parameters, "parameter", "p", nil, "set a workflow parameter, as `NAME=VALUE`")
	set.StringVar(&f.entrypoint, "entrypoint", "", "start at this `TEMPLATE`")
	set.StringVarP(&f.output, "output", "o", "text", "`FORMAT`: text, or json for the final Workflow alone")
	set.StringArrayVar(&f.stubs, "stub", nil, "replace a step's command, as `NODE.FIELD=VALUE`; fields are "+stubFields)
	set.StringArrayVar(&f.actions, "at", nil, "act as the user, as `'TIME ACTION [FLAG]...'`; actions are "+verbList)
	set.StringVar(&f.version, "engine-version", "", "warn of the defects of this `RELEASE` of Argo (default: those that no release fixes)")
	set.IntVar(&f.runs, "runs", 1, "let a CronWorkflow start this many workflows")
	set.TimeVar(&f.start, "start", time.Time{}, []string{time.RFC3339, time.DateOnly}, "start the clock at this `TIME`, such as 2030-03-09 or 2030-03-09T12:00:00Z (default 2030-01-01)")
	set.DurationVar(&f.limits.Time, "max-time", world.DefaultTimeLimit, "stop after this much virtual time")
	set.IntVar(&f.limits.Pods, "max-pods", world.DefaultPodLimit, "stop after this many pods")
	set.IntVar(&f.limits.Attempts, "max-attempts", world.DefaultAttemptLimit, "stop after this many attempts of one step")
	return cmd
}

func (f *flags) run(cmd *cobra.Command, files []string) error {
	switch {
	case f.output != "text" && f.output != "json":
		return fmt.Errorf("--output %q: the formats are text and json", f.output)
	case f.limits.Time <= 0 || f.limits.Pods <= 0 || f.limits.Attempts <= 0:
		return errors.New("--max-time, --max-pods and --max-attempts must be positive")
	case f.runs <= 0:
		return errors.New("--runs must be positive")
	}
	documents, err := format.ReadAll(files, cmd.InOrStdin())
	if err != nil {
		return err
	}
	request, err := f.request(documents)
	if err != nil {
		return err
	}
	s, err := simulateInTime(cmd.Context(), request)
	if err != nil {
		return err
	}
	if f.output == "json" {
		err = errors.Join(s.writeJSON(cmd.OutOrStdout()), write(cmd.ErrOrStderr(), s.remarks()))
	} else {
		err = write(cmd.OutOrStdout(), s.text())
	}
	if err != nil {
		return fmt.Errorf("writing the result: %w", err)
	}
	return s.outcome
}
