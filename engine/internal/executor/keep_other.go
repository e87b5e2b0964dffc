//go:build !linux

package executor

import (
	"context"
	"errors"
)

// AwaitEnd works only inside a pod, and so on Linux.
func AwaitEnd(context.Context, string, string) error { return errors.ErrUnsupported }
