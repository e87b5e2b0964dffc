package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/docs/schemas"
	"github.com/wfconform/wfconform/harness/format"
)

func schemaCommand() *cobra.Command {
	names := []string{"scenario", "target"}
	return &cobra.Command{
		Use:   "schema scenario|target",
		Short: "Print the JSON Schema of scenario or target files, for an editor",
		Long: `Print the JSON Schema of scenario or target files, for an editor. That of scenarios
covers the Workflows in the file too. With yaml-language-server, set:

  "yaml.schemas": {"./scenario.schema.json": "scenarios/**/*.yaml"}`,
		Example:           "  wfconform schema scenario > scenario.schema.json",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: firstArgument(cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)),
		RunE: func(command *cobra.Command, args []string) error {
			text, err := schemas.Files.ReadFile(args[0] + ".json")
			if err != nil {
				return fmt.Errorf("the schemas are scenario and target, not %q%s", args[0], format.Suggest(args[0], names))
			}
			_, err = command.OutOrStdout().Write(text)
			return err
		},
	}
}
