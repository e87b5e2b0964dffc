// Package engine is the reference engine, as a program. Its parts are private: a vendor needs none of them, and
// tests it through the Kubernetes API like any other engine.
package engine

import (
	"context"

	"github.com/wfconform/wfconform/engine/internal/command"
)

// Run runs wfconform-engine with the arguments that follow the program's name: the controller until ctx ends,
// or one action of a user. It prints to standard output and error, and leaves its error for the caller to print.
func Run(ctx context.Context, args []string) error {
	root := command.New()
	root.SetArgs(append([]string{}, args...)) // nil would stand for os.Args
	return root.ExecuteContext(ctx)
}
