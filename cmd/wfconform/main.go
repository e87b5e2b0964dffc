// Command wfconform tests whether a workflow engine behaves as the argoproj.io/v1alpha1 API should.
package main

import (
	"os"

	"github.com/wfconform/wfconform/internal/cli"
)

func main() { os.Exit(cli.Main()) }
