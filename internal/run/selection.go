package run

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/onsi/ginkgo/v2/types"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/scenario"
)

// selection is the scenarios of a run.
type selection struct {
	scenarios []*scenario.Scenario
	// builtInCore is how many scenarios a conformant run must pass.
	builtInCore int
}

func (o Options) selection() (selection, error) {
	all, err := scenario.Load(fixtures.FS(), "fixtures")
	if err != nil {
		return selection{}, err
	}
	var chosen selection
	for _, s := range all {
		if s.Core() {
			chosen.builtInCore++
		}
	}
	if o.Fixtures != "" {
		if all, err = scenario.LoadPath(o.Fixtures); err != nil {
			return chosen, err
		}
	}
	if err := scenario.CheckRules(all); err != nil {
		return chosen, err
	}
	if chosen.scenarios, err = o.filter(all); err != nil {
		return chosen, err
	}
	chosen.scenarios, err = shard(chosen.scenarios, o.Shard)
	return chosen, err
}

func (o Options) filter(scenarios []*scenario.Scenario) ([]*scenario.Scenario, error) {
	focus, err := regexp.Compile(o.Focus)
	if err != nil {
		return nil, fmt.Errorf("--focus: %w", err)
	}
	labelled, err := types.ParseLabelFilter(o.LabelFilter)
	if syntax, ok := errors.AsType[types.GinkgoError](err); ok {
		// Ginkgo's message shows the filter, marked up, above the fault.
		return nil, fmt.Errorf("--label-filter %q: %s", o.LabelFilter, syntax.Message[strings.LastIndex(syntax.Message, "\n")+1:])
	} else if err != nil {
		return nil, fmt.Errorf("--label-filter: %w", err)
	}
	if scenarios = slices.DeleteFunc(scenarios, func(s *scenario.Scenario) bool { return !focus.MatchString(s.ID) }); len(scenarios) == 0 {
		return nil, fmt.Errorf("--focus %q matches no scenario's id", o.Focus)
	}
	if scenarios = slices.DeleteFunc(scenarios, func(s *scenario.Scenario) bool { return !labelled(s.AllLabels()) }); len(scenarios) == 0 {
		return nil, fmt.Errorf("--label-filter %q matches no scenario", o.LabelFilter)
	}
	return scenarios, nil
}

// shard deals the scenarios out in turn, so that each part gets some of every area.
func shard(scenarios []*scenario.Scenario, spec string) ([]*scenario.Scenario, error) {
	if spec == "" {
		return scenarios, nil
	}
	left, right, _ := strings.Cut(spec, "/")
	index, _ := strconv.Atoi(left)
	count, _ := strconv.Atoi(right)
	if index < 1 || index > count {
		return nil, fmt.Errorf("--shard is I/N with I from 1 to N, not %q", spec)
	}
	var part []*scenario.Scenario
	for i, s := range scenarios {
		if i%count == index-1 {
			part = append(part, s)
		}
	}
	if len(part) == 0 {
		return nil, fmt.Errorf("--shard %s matches no scenario: only %d are selected", spec, len(scenarios))
	}
	return part, nil
}
