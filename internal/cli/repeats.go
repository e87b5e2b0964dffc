package cli

import (
	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/internal/flagonce"
)

// refuseRepeats guards the flags of a command and of those below it.
func refuseRepeats(command *cobra.Command) {
	flagonce.Guard(command.Flags())
	for _, child := range command.Commands() {
		refuseRepeats(child)
	}
}
