package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/wfconform/wfconform/internal/authoring/catalogue"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports/terminal"
)

// addCompletions adds the command that prints a shell's script. Call it once the root has all other commands.
func addCompletions(root *cobra.Command) {
	completeFlags(root)
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		if command.Name() == "completion" {
			// Cobra would answer an unknown shell with the help and status 0, which a start-up file would then run.
			command.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
		}
	}
}

// completeFlags covers a command and those below it. A flag means the same wherever it
// appears, and the word for its value in the help says whether that is a path.
func completeFlags(command *cobra.Command) {
	byName := map[string]cobra.CompletionFunc{
		"cluster": completeCluster, "target": completeTarget, "focus": completeFocus, "label-filter": completeLabel, "context": completeContext,
		"fixtures": cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
	}
	command.LocalNonPersistentFlags().VisitAll(func(flag *pflag.Flag) {
		complete := byName[flag.Name]
		switch value, usage := pflag.UnquoteUsage(flag); {
		case complete != nil:
		case flag.Name == "output":
			formats := slices.DeleteFunc([]string{"text", "json", "markdown"}, func(format string) bool { return !strings.Contains(strings.ToLower(usage), format) })
			complete = cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp)
		case value == "folder":
			complete = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
		case strings.EqualFold(value, "file"):
			return
		default:
			complete = cobra.NoFileCompletions
		}
		// The only error is that the command has completion of its own for the flag.
		_ = command.RegisterFlagCompletionFunc(flag.Name, complete)
	})
	if refusesArguments := command.Use == command.Name() && command.Args != nil; refusesArguments && command.ValidArgsFunction == nil {
		command.ValidArgsFunction = cobra.NoFileCompletions
	}
	for _, child := range command.Commands() {
		completeFlags(child)
	}
}

func firstArgument(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return complete(command, args, typed)
	}
}

// offer completes the last word of what has been typed, where any of separators starts a word.
func offer(typed, separators string, candidates []string) ([]string, cobra.ShellCompDirective) {
	start := strings.LastIndexAny(typed, separators) + 1
	var offers []string
	for _, candidate := range slices.Compact(slices.Sorted(slices.Values(candidates))) {
		if strings.HasPrefix(candidate, typed[start:]) {
			offers = append(offers, typed[:start]+terminal.Safe(candidate))
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp
}

func completeCluster(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return offer(typed, ",", run.Clusters())
}

// completeTarget lets the shell offer files once no built-in name fits.
func completeTarget(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	names, _ := offer(typed, "", []string{"reference", "argo", "argo-initless"})
	return names, cobra.ShellCompDirectiveDefault
}

// catalogueFor heeds a --fixtures that has been typed. If that cannot be read there is nothing to offer.
func catalogueFor(command *cobra.Command) catalogue.Catalogue {
	fixtures, _ := command.Flags().GetString("fixtures")
	c, _ := catalogueIn(fixtures)
	return c
}

func completeID(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var described []string
	for id, description := range catalogueFor(command).IDs() {
		described = append(described, cobra.CompletionWithDesc(id, description))
	}
	return offer(typed, "", described)
}

func completeFocus(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var ids []string
	for _, s := range catalogueFor(command).Scenarios {
		ids = append(ids, s.ID)
	}
	return offer(typed, "^|(", ids)
}

func completeLabel(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var labels []string
	for _, s := range catalogueFor(command).Scenarios {
		labels = append(labels, s.Labels...)
	}
	return offer(typed, "&|!,( ", labels)
}

// completeContext reads the kubeconfig, and contacts no cluster.
func completeContext(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	files := clientcmd.NewDefaultClientConfigLoadingRules()
	files.ExplicitPath, _ = command.Flags().GetString("kubeconfig")
	files.MigrationRules = nil
	config, err := files.Load()
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return offer(typed, "", slices.Collect(maps.Keys(config.Contexts)))
}
