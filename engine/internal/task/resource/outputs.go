package resource

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/itchyny/gojq"
	"k8s.io/client-go/util/jsonpath"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/executor"
)

// jqTime ends a filter that never would.
const jqTime = 5 * time.Second

// reader takes one output from an object.
type reader func(*Object) (string, error)

func parseReaders(outputs api.Parameters) ([]reader, error) {
	readers := make([]reader, len(outputs))
	for i, output := range outputs {
		var err error
		if output.ValueFrom.JSONPath != "" {
			readers[i], err = jsonPathReader(output.ValueFrom.JSONPath)
		} else {
			readers[i], err = jqReader(output.ValueFrom.JQFilter)
		}
		if err != nil {
			return nil, fmt.Errorf("output parameter %s: %w", output.Name, err)
		}
	}
	return readers, nil
}

// Outputs returns the values of the task's outputs, in their order. With no object, each has its default or is empty.
func (j *Job) Outputs(object *Object) (values []string, err error) {
	if object != nil {
		object = object.DeepCopy()
		object.SetManagedFields(nil) // kubectl hides them too
	}
	values = make([]string, len(j.readers))
	for i, output := range j.task.Outputs {
		if object != nil {
			values[i], err = j.readers[i](object)
		} else if fallback := output.ValueFrom.Default; fallback != nil {
			values[i] = string(*fallback)
		}
		if err == nil && len(values[i]) >= executor.MaxOutputBytes {
			err = fmt.Errorf("it is larger than %d bytes", executor.MaxOutputBytes)
		}
		if err != nil {
			return nil, fmt.Errorf("output parameter %s: %w", output.Name, err)
		}
	}
	return values, nil
}

// jsonPathReader has kubectl's dialect, in which a missing field is empty.
func jsonPathReader(template string) (reader, error) {
	path := jsonpath.New("jsonPath").AllowMissingKeys(true)
	return func(object *Object) (string, error) {
		var text strings.Builder
		err := path.Execute(&text, object.Object)
		return text.String(), err
	}, path.Parse(template)
}

// jqReader gives one line for each value, and a string without its quotes. The filter sees no environment and no files.
func jqReader(filter string) (reader, error) {
	query, err := gojq.Parse(filter)
	if err != nil {
		return nil, err
	}
	code, err := gojq.Compile(query)
	return func(object *Object) (string, error) {
		encoded, err := object.MarshalJSON()
		var input any // gojq takes only the types that encoding/json gives
		if err == nil {
			err = json.Unmarshal(encoded, &input)
		}
		if err != nil {
			return "", err
		}
		ctx, cancel := context.WithTimeout(context.Background(), jqTime)
		defer cancel()
		return lines(code.RunWithContext(ctx, input))
	}, err
}

func lines(values gojq.Iter) (string, error) {
	var text strings.Builder
	for value, more := values.Next(); more; value, more = values.Next() {
		switch value := value.(type) {
		case error:
			return "", value
		case string:
			text.WriteString(value + "\n")
		default:
			if err := json.NewEncoder(&text).Encode(value); err != nil {
				return "", err
			}
		}
		if text.Len() > executor.MaxOutputBytes {
			return text.String(), nil
		}
	}
	return strings.TrimSpace(text.String()), nil
}
