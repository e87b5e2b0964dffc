package run

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/scenario"
)

// focusFlag is --focus, each use of which selects more.
type focusFlag struct{ options *Options }

func (f focusFlag) Type() string             { return "string" }
func (f focusFlag) Set(pattern string) error { return f.Append(pattern) }

func (f focusFlag) String() string {
	if f.options == nil {
		return ""
	}
	return f.options.Focus
}

// Append keeps Focus as one expression, which is the same in whatever order the patterns came.
func (f focusFlag) Append(pattern string) error {
	o := f.options
	o.focuses = slices.Compact(slices.Sorted(slices.Values(append(o.focuses, pattern))))
	if o.Focus = pattern; len(o.focuses) > 1 {
		o.Focus = "(?:" + strings.Join(o.focuses, ")|(?:") + ")"
	}
	return nil
}

// checkEachFocus refuses a pattern that selects nothing, which would go unnoticed beside one that does.
func (o Options) checkEachFocus(scenarios []*scenario.Scenario) error {
	for _, pattern := range o.focuses {
		focus, err := regexp.Compile(pattern)
		if err != nil {
			return fmt.Errorf("--focus: %w", err)
		}
		if !slices.ContainsFunc(scenarios, func(s *scenario.Scenario) bool { return focus.MatchString(s.ID) }) {
			return fmt.Errorf("--focus %q matches no scenario's id", pattern)
		}
	}
	return nil
}
