package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/authoring/catalogue"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports/terminal"
)

var listSubjects = []string{"scenarios", "rules"}

func listCommand() *cobra.Command {
	options := newOptions()
	var output string
	command := &cobra.Command{
		Use:   "list [scenarios|rules] [WORD...]",
		Short: "List the scenarios or the rules",
		Long: `List the scenarios or the rules, or those that mention every WORD. The flags choose
scenarios as they do for run, and then only the rules that those cite are listed.

Exit status is 0, or 2 if nothing matches.`,
		Example: `  wfconform list --label-filter smoke
  wfconform list scenarios 12636
  wfconform list rules exit hook -o json`,
		ValidArgsFunction: firstArgument(cobra.FixedCompletions(listSubjects, cobra.ShellCompDirectiveNoFileComp)),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				args = listSubjects[:1]
			}
			text, err := list(options, args[0], args[1:], output)
			if err != nil {
				return err
			}
			_, err = io.WriteString(command.OutOrStdout(), text)
			return err
		},
	}
	options.BindSelection(command.Flags())
	command.Flags().StringVarP(&output, "output", "o", "text", "`FORMAT`: text or json")
	return command
}

func list(options run.Options, subject string, words []string, output string) (string, error) {
	if output != "text" && output != "json" {
		return "", fmt.Errorf("--output %q: the formats are text and json", output)
	}
	if !slices.Contains(listSubjects, subject) {
		return "", fmt.Errorf("list takes scenarios or rules before any word to look for, not %q%s", subject, format.Suggest(subject, listSubjects))
	}
	c, err := catalogueOf(options)
	if err != nil {
		return "", err
	}
	if options.Fixtures+options.LabelFilter+options.Shard != "" || len(options.Focus) > 0 {
		c = c.Cited()
	}
	c = c.Matching(words)
	text, entries := c.ScenarioTable(), any(c.Scenarios)
	if subject == "rules" {
		text, entries = c.RuleTable(), c.Rules
	}
	switch {
	case text == "" && len(words) == 0:
		return "", fmt.Errorf("these scenarios cite no %s", subject)
	case text == "":
		return "", fmt.Errorf("none of the %s mentions %s", subject, strings.Join(words, " and "))
	case output == "json":
		encoded, err := json.MarshalIndent(entries, "", "  ")
		return string(encoded) + "\n", err
	}
	return terminal.Safe(text), nil
}

// catalogueIn is that of a folder or file, or of the built-in scenarios.
func catalogueIn(fixtures string) (catalogue.Catalogue, error) {
	options := newOptions()
	options.Fixtures = fixtures
	return catalogueOf(options)
}

func catalogueOf(options run.Options) (catalogue.Catalogue, error) {
	scenarios, err := options.Selected()
	if err != nil {
		return catalogue.Catalogue{}, err
	}
	return catalogue.Of(scenarios)
}

func explainCommand() *cobra.Command {
	var fixtures string
	command := &cobra.Command{
		Use:   "explain ID",
		Short: "Tell all about a scenario or a rule",
		Long: `Tell all about a scenario: its rules, the releases of Argo that are known to fail it,
how to run it, and its file. Or about a rule: its text, and the scenarios that test it.`,
		Example:           "  wfconform explain TTL-05\n  wfconform explain ttl/retry-outlives-first-ttl",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: firstArgument(completeID),
		RunE: func(command *cobra.Command, args []string) error {
			text, err := explain(args[0], fixtures)
			if err != nil {
				return err
			}
			_, err = io.WriteString(command.OutOrStdout(), terminal.Safe(text))
			return err
		},
	}
	command.Flags().StringVar(&fixtures, "fixtures", "", "a `folder` of scenarios, or one file, to look in instead of the built-in ones")
	return command
}

func explain(id, fixtures string) (string, error) {
	c, err := catalogueIn(fixtures)
	if err != nil {
		return "", err
	}
	// Any release will do: the target lists the known failures of them all.
	argo, err := target.Load("argo", target.Options{Version: "v0.0.0"})
	if err != nil {
		return "", err
	}
	words := []string{"wfconform", "run"}
	if fixtures != "" {
		words = append(words, "--fixtures", fixtures)
	}
	return c.Explain(id, catalogue.Setting{Target: argo, Command: func(id string) string {
		return format.ShellLine(append(words, "--focus", "^"+regexp.QuoteMeta(id)+"$"))
	}})
}
