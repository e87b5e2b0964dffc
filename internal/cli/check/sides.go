package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/defect"
	"github.com/wfconform/wfconform/internal/run"
)

// side is one of the engines. It has no release if nothing is known of its defects.
type side struct {
	target  *target.Target
	release *defect.Release
}

// sides has the engine under test first.
type sides []side

func (r *request) sides() (all sides, err error) {
	options := []run.TargetOptions{r.TargetOptions}
	if r.hasEngines() {
		r.against.Target = cmp.Or(r.against.Target, defect.Argo)
		options = append(options, r.against)
	} else if r.against.EngineVersion != "" {
		options = append(options, run.TargetOptions{Target: r.Target, EngineVersion: r.against.EngineVersion})
	}
	for i, each := range options {
		s, err := r.side(each)
		if err != nil && i > 0 {
			return nil, fmt.Errorf("the engine to compare with: %w", err)
		} else if err != nil {
			return nil, err
		}
		all = append(all, s)
	}
	return all, nil
}

func (r *request) side(options run.TargetOptions) (s side, err error) {
	if s.target, err = options.Load(); err != nil {
		return s, err
	}
	if s.release, err = defect.Of(s.target); len(s.target.KnownFailures) == 0 {
		err = fmt.Errorf("the target %s lists no known failures: give --target argo, or a file that extends it", s.target.Name)
	}
	if err != nil && r.hasEngines() { // The plays will tell.
		return side{target: s.target}, nil
	}
	return s, err
}

func (s side) name() string { return strings.TrimSpace(s.target.Name + " " + s.target.Version) }

// defects are those of either side. There are none unless those of both are known.
func (s sides) defects() (all []defect.Defect) {
	for _, each := range s {
		if each.release == nil {
			return nil
		}
		for _, d := range each.release.Defects {
			if !slices.ContainsFunc(all, func(other defect.Defect) bool { return other.ID() == d.ID() }) {
				all = append(all, d)
			}
		}
	}
	return all
}
