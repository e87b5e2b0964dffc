package core

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// Settings are the controller's, and apply to every workflow. The zero value has the defaults.
type Settings struct {
	// Parallelism is how many workflows may run at once. Default: any number.
	Parallelism int
	// FailedPodRestart replaces a pod that the kubelet failed before it ran, without spending an attempt.
	FailedPodRestart bool
	// TransientErrorPattern matches further messages that OnTransientError retries.
	TransientErrorPattern *regexp.Regexp
	// PodNames is [api.PodNamesV1] or, by default, [api.PodNamesV2].
	PodNames string
}

// Set reads one setting from text. Its name is that of the field, with a small first letter.
func (s *Settings) Set(name, value string) (err error) {
	switch name {
	case "parallelism":
		if s.Parallelism, err = strconv.Atoi(value); err != nil || s.Parallelism < 0 {
			return fmt.Errorf("%q is not a number of workflows", value)
		}
	case "failedPodRestart":
		s.FailedPodRestart, err = strconv.ParseBool(value)
	case "transientErrorPattern":
		if s.TransientErrorPattern = nil; value != "" {
			s.TransientErrorPattern, err = regexp.Compile(value)
		}
	case "podNames":
		if s.PodNames = value; value != api.PodNamesV1 && value != api.PodNamesV2 {
			return fmt.Errorf("%q is neither v1 nor v2", value)
		}
	default:
		return fmt.Errorf("the reference engine has no setting %q", name)
	}
	return err
}
