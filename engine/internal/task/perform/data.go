package perform

import (
	"encoding/json"
	"fmt"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/executor"
)

// transform lists the source, passes the list through each expression in turn, and returns the last value as JSON.
func transform(d *api.Data, host Host) (string, error) {
	folder := d.Source.ArtifactPaths.Location
	keys, err := host.Keys(folder)
	if err != nil {
		return "", fmt.Errorf("listing %s: %w", folder, err)
	} else if len(keys) == 0 { // a store cannot tell an empty folder from a slip in its name
		return "", fmt.Errorf("there is nothing below %s", folder)
	}
	var data any = keys
	for i, step := range d.Transformation {
		if step.Expression == "" {
			continue
		}
		if data, err = host.Evaluator().Evaluate(step.Expression, map[string]any{"data": data}); err != nil {
			return "", fmt.Errorf("transformation[%d]: %w", i, err)
		}
	}
	result, err := json.Marshal(data)
	if err != nil {
		return "", fmt.Errorf("encoding the result: %w", err)
	} else if len(result) >= executor.MaxOutputBytes { // the end alone would be no JSON
		return "", fmt.Errorf("the result is larger than %d bytes", executor.MaxOutputBytes)
	}
	return string(result), nil
}
