// Command wfconform-sandbox puts processes into Linux namespaces for wfconform
// and its embedded cluster. It is small because every container starts it. Its
// arguments are private to those programs.
package main

import (
	"fmt"
	"os"

	"github.com/wfconform/wfconform/harness/cluster/embedded/sandbox"
)

func main() {
	code, err := sandbox.Run(os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 125 // As env and timeout do, to stand apart from a command's own status.
	}
	os.Exit(code)
}
