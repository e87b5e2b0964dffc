//go:build !linux

package sandbox

import "errors"

// Run does what the arguments say, and returns the exit status.
func Run([]string) (int, error) {
	return 0, errors.New("wfconform-sandbox needs Linux")
}
