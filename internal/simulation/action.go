package simulation

import (
	"context"
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Perform edits the Workflow as the reference engine's client does.
func (s *Stage) Perform(_ context.Context, verb, workflow string, options []scenario.Option) error {
	chosen, err := ActionOptions(options)
	if err != nil {
		return err
	}
	if _, err := s.World.Act(verb, workflow, chosen); err != nil {
		return fmt.Errorf("%w: %w", play.ErrRefused, err)
	}
	return nil
}

// ActionOptions turns the options of a step into the engine's.
func ActionOptions(options []scenario.Option) (world.ActionOptions, error) {
	chosen := world.ActionOptions{Parameters: map[string]string{}, Outputs: map[string]string{}}
	for _, option := range options {
		switch name, value, isPair := strings.Cut(option.Value, "="); {
		case option.Name == "parameters" && isPair && name != "":
			chosen.Parameters[name] = value
		case option.Name == "outputs" && isPair && name != "":
			chosen.Outputs[name] = value
		case option.Name == "nodeSelector":
			chosen.NodeSelector = option.Value
		case option.Name == "message":
			chosen.Message = option.Value
		case option.Name == "restartSuccessful" && option.Value == "":
			chosen.RestartSuccessful = true
		case option.Name == "memoized" && option.Value == "":
			chosen.Memoized = true
		case option.Name == "parameters", option.Name == "outputs":
			return chosen, fmt.Errorf("write %q as NAME=VALUE", option.Value)
		default:
			return chosen, fmt.Errorf("the reference engine has no option %s that takes %q", option.Name, option.Value)
		}
	}
	return chosen, nil
}
