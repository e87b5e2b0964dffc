//go:build !linux

package controlplane

import "errors"

// Run refuses this system.
func Run() error { return errors.New("the embedded cluster needs Linux") }
