//go:build unix && !linux

package programs

import "syscall"

// endWithParent can do nothing here: only Linux ends a child with its parent.
func endWithParent(*syscall.SysProcAttr) {}
