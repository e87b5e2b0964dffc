package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/cluster/existing"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports/terminal"
)

func manifestsCommand() *cobra.Command {
	var options run.TargetOptions
	var namespace string
	command := &cobra.Command{
		Use:   "manifests -n NAMESPACE",
		Short: "Print what a namespace of an existing cluster needs",
		Long: `Print what a namespace of an existing cluster needs: a service account and Role
for wfconform itself, and whatever the target's workflows need.`,
		Example: "  wfconform manifests -n conformance | kubectl apply -n conformance -f -",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if problems := validation.IsDNS1123Label(namespace); len(problems) > 0 {
				return fmt.Errorf("%q is not a namespace name: %s", namespace, strings.Join(problems, "; "))
			}
			t, err := options.Load()
			if err != nil {
				return err
			}
			text, err := harness.Manifests(t, namespace)
			if err != nil {
				return err
			}
			return printYAML(command.OutOrStdout(), text)
		},
	}
	options.Bind(command.Flags())
	command.Flags().StringVarP(&namespace, "namespace", "n", "", "the namespace")
	cobra.CheckErr(command.MarkFlagRequired("namespace"))
	return command
}

// printYAML keeps the values, which the guard on standard output might otherwise escape where YAML takes no escapes.
func printYAML(out io.Writer, text string) error {
	text, err := terminal.InertYAML(text)
	if err == nil {
		_, err = io.WriteString(out, text)
	}
	return err
}

func cleanCommand() *cobra.Command {
	var options existing.Options
	var runLabel string
	command := &cobra.Command{
		Use:   "clean --context CONTEXT",
		Short: "Delete what a killed run left in a cluster",
		Long: `Delete what killed runs left in a cluster: the objects that have a run label,
` + harness.RunLabel + `=VALUE, and nothing else. A run that is still going is spared.
Telling that a run is dead takes 20 seconds.

Give the namespace of a run with --cluster existing, or "default" for one with
--reuse-cluster. Inside a pod, the context is "in-cluster".`,
		Example: "  wfconform clean --context staging -n conformance\n  wfconform clean --context kind-dev -n default",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			value := strings.TrimPrefix(runLabel, harness.RunLabel+"=")
			// An empty value, as an unset variable gives, would take every run's objects.
			if command.Flags().Changed("run-label") && (value == "" || len(validation.IsValidLabelValue(value)) > 0) {
				return fmt.Errorf("--run-label is what a run prints at its start, %s=VALUE, or the VALUE alone, not %q", harness.RunLabel, runLabel)
			}
			if options.Context == "" {
				return errors.New("name the cluster with --context: clean deletes, so it never takes the current context")
			}
			cluster, err := existing.Connect(command.Context(), options)
			if err != nil {
				return err
			}
			defer func() { _ = cluster.Close(command.Context()) }()
			out := command.OutOrStdout()
			_, _ = fmt.Fprintf(out, "using the context %q at %s, in the namespace %q\n", cluster.Context(), cluster.Server(), cluster.Namespace())
			isIdle := true
			err = harness.Clean(command.Context(), cluster, cluster.Namespace(), value, func(text string) {
				isIdle = false
				_, _ = fmt.Fprintln(out, text)
			})
			if isIdle && err == nil {
				_, _ = fmt.Fprintln(out, "nothing to delete")
			}
			return err
		},
	}
	run.BindExisting(command.Flags(), &options)
	command.Flags().StringVar(&runLabel, "run-label", "", "only the objects with this run `label`, which a run prints at its start")
	return command
}
