package command

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/engine/internal/task"
	"github.com/wfconform/wfconform/engine/internal/task/inpod"
)

// newTaskCommand is the command of a resource, HTTP or data template's pod. It is not for use by hand.
func newTaskCommand() *cobra.Command {
	return &cobra.Command{
		Use: task.Command + " FILE", Hidden: true, Args: cobra.ExactArgs(1),
		Run: func(cmd *cobra.Command, args []string) { os.Exit(inpod.Main(cmd.Context(), args[0])) },
	}
}
