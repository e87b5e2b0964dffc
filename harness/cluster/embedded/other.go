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

func check(context.Context, string) error { return errNeedsLinux }

func start(context.Context, Options) (cluster.Cluster, error) { return nil, errNeedsLinux }

func isolated(string, string, []string) (*exec.Cmd, error) { return nil, errNeedsLinux }
