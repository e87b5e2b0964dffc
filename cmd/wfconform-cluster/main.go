// Command wfconform-cluster is the embedded Kubernetes cluster. wfconform starts
// it; it has no flags and is not meant to be run by hand.
package main

import (
	"fmt"
	"os"

	"github.com/wfconform/wfconform/harness/cluster/embedded/controlplane"
)

func main() {
	fmt.Fprintln(os.Stderr, "wfconform-cluster:", controlplane.Run())
	os.Exit(2)
}
