//go:build !linux

package embedded

import (
	"context"
	"errors"
	"os/exec"
	"runtime"

	"github.com/wfconform/wfconform/harness/cluster"
)

var errNeedsLinux = errors.New("the embedded cluster needs Linux namespaces, which " + runtime.GOOS + " lacks\nUse --cluster kind")

// Check refuses this system.
func Check(context.Context, string) error { return errNeedsLinux }

// Start refuses this system.
func Start(context.Context, Options) (cluster.Cluster, error) { return nil, errNeedsLinux }

// Isolated refuses this system.
func Isolated(string, string, []string) (*exec.Cmd, error) { return nil, errNeedsLinux }
