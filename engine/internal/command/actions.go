package command

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/wfconform/wfconform/engine/internal/action"
	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/controller"
)

// request is one user action on the command line.
type request struct {
	*cobra.Command
	client  *controller.Client
	name    string
	options action.Options
}

func newActionCommands(c *connection) []*cobra.Command {
	edit := func(edit func(*api.Workflow) (*api.Workflow, error)) func(request) error {
		return func(r request) error { return r.client.Edit(r.Context(), r.name, edit) }
	}
	editWith := func(apply func(*api.Workflow, action.Options, time.Time) (*api.Workflow, error)) func(request) error {
		return func(r request) error {
			return edit(func(wf *api.Workflow) (*api.Workflow, error) { return apply(wf, r.options, time.Now()) })(r)
		}
	}
	retry := func(r request) error { return r.client.Retry(r.Context(), r.name, r.options) }
	return []*cobra.Command{
		newActionCommand(c, "retry", "Run the unsuccessful parts of a finished workflow again", retry, "parameter", "node-field-selector", "restart-successful"),
		newActionCommand(c, "resubmit", "Create a copy of a workflow and print its name", resubmit, "parameter", "memoized"),
		newActionCommand(c, "stop", "End a workflow, running its exit handlers", editWith(action.Stop), "node-field-selector", "message"),
		newActionCommand(c, "terminate", "End a workflow without running its exit handlers", edit(action.Terminate)),
		newActionCommand(c, "suspend", "Keep a workflow from starting anything new", edit(action.Suspend)),
		newActionCommand(c, "resume", "Resume a suspended workflow and its suspend steps", editWith(action.Resume), "node-field-selector", "output-parameter"),
	}
}

func resubmit(r request) error {
	name, err := r.client.Resubmit(r.Context(), r.name, r.options)
	if err == nil {
		_, err = fmt.Fprintln(r.OutOrStdout(), name)
	}
	return err
}

// optionFlags has the flags of all actions.
func optionFlags(options *action.Options) *pflag.FlagSet {
	options.Parameters, options.Outputs = map[string]string{}, map[string]string{}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.FuncP("parameter", "p", "set a workflow parameter, as `name=value`; repeatable", addPairTo(options.Parameters))
	flags.Func("output-parameter", "supply an output of a suspend step, as `name=value`; repeatable", addPairTo(options.Outputs))
	flags.StringVar(&options.NodeSelector, "node-field-selector", "", "act on the nodes that match, such as displayName=approve")
	flags.BoolVar(&options.RestartSuccessful, "restart-successful", false, "run the selected nodes again even if they succeeded")
	flags.BoolVar(&options.Memoized, "memoized", false, "keep the work that succeeded")
	flags.StringVar(&options.Message, "message", "", "the message of the selected nodes")
	return flags
}

func addPairTo(values map[string]string) func(string) error {
	return func(pair string) error {
		name, value, ok := strings.Cut(pair, "=")
		if !ok || name == "" {
			return fmt.Errorf("%q is not of the form name=value", pair)
		}
		values[name] = value
		return nil
	}
}

func newActionCommand(c *connection, verb, short string, run func(request) error, flagNames ...string) *cobra.Command {
	var options action.Options
	cmd := &cobra.Command{
		Use: verb + " NAME", Short: short, Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			config, namespace, err := c.load()
			if err != nil {
				return err
			}
			client, err := controller.NewClient(config, cmp.Or(c.namespace, namespace))
			if err != nil {
				return err
			}
			return run(request{Command: cmd, client: client, name: args[0], options: options})
		},
	}
	flags := optionFlags(&options)
	for _, name := range flagNames {
		cmd.Flags().AddFlag(flags.Lookup(name))
	}
	return cmd
}
