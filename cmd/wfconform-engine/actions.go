package main

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/engine/action"
	"github.com/wfconform/wfconform/engine/api"
	"github.com/wfconform/wfconform/engine/controller"
)

// request is one user action on the command line.
type request struct {
	*cobra.Command
	client     *controller.Client
	name       string
	parameters map[string]string
}

func newActionCommands(c *connection) []*cobra.Command {
	edit := func(edit func(*api.Workflow) (*api.Workflow, error)) func(request) error {
		return func(r request) error { return r.client.Edit(r.Context(), r.name, edit) }
	}
	resume := func(wf *api.Workflow) (*api.Workflow, error) { return action.Resume(wf, time.Now()) }
	retry := func(r request) error { return r.client.Retry(r.Context(), r.name, r.parameters) }
	return []*cobra.Command{
		withParameters(newActionCommand(c, "retry", "Run the unsuccessful parts of a finished workflow again", retry)),
		withParameters(newActionCommand(c, "resubmit", "Create a copy of a workflow and print its name", resubmit)),
		newActionCommand(c, "stop", "End a workflow, running its exit handlers", edit(action.Stop)),
		newActionCommand(c, "terminate", "End a workflow without running its exit handlers", edit(action.Terminate)),
		newActionCommand(c, "suspend", "Keep a workflow from starting anything new", edit(action.Suspend)),
		newActionCommand(c, "resume", "Resume a suspended workflow and its suspend steps", edit(resume)),
	}
}

func resubmit(r request) error {
	name, err := r.client.Resubmit(r.Context(), r.name, r.parameters)
	if err == nil {
		_, err = fmt.Fprintln(r.OutOrStdout(), name)
	}
	return err
}

const parameterFlag = "parameter"

func withParameters(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().StringArrayP(parameterFlag, "p", nil, "set a workflow parameter, as name=value; repeatable")
	return cmd
}

func newActionCommand(c *connection, verb, short string, run func(request) error) *cobra.Command {
	return &cobra.Command{
		Use: verb + " NAME", Short: short, Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			r := request{Command: cmd, name: args[0], parameters: map[string]string{}}
			pairs, _ := cmd.Flags().GetStringArray(parameterFlag) // none if the command lacks the flag
			for _, pair := range pairs {
				name, value, ok := strings.Cut(pair, "=")
				if !ok || name == "" {
					return fmt.Errorf("-p %q is not of the form name=value", pair)
				}
				r.parameters[name] = value
			}
			config, namespace, err := c.load()
			if err != nil {
				return err
			}
			if r.client, err = controller.NewClient(config, cmp.Or(c.namespace, namespace)); err != nil {
				return err
			}
			return run(r)
		},
	}
}
