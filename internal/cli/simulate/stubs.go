package simulate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/simulation"
)

const stubFields = "exit, duration, oom, result, outputs.NAME and times"

// parseDuration takes a bare number for seconds, as workflows do.
func parseDuration(text string) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if err != nil {
		d, err = time.ParseDuration(text + "s")
	}
	if err != nil || d < 0 {
		return 0, fmt.Errorf("%q is not a length of time such as 90s or 1h30m", text)
	}
	return d, nil
}

var stubSetting = regexp.MustCompile(`(?s)^(.+?)\.(exit|duration|oom|result|times|outputs\.[^=]+)(?:=(.*))?$`)

// ParseStubs reads the values of --stub, and joins the settings of each node into one stub.
func ParseStubs(settings []string) ([]scenario.Stub, error) {
	var stubs []scenario.Stub
	given := map[[2]string]string{}
	for _, setting := range settings {
		match := stubSetting.FindStringSubmatch(setting)
		if match == nil {
			return nil, fmt.Errorf("--stub %q: write NODE.FIELD=VALUE, where the fields are %s", setting, stubFields)
		}
		field := [2]string{match[1], strings.Replace(match[2], "outputs.parameters.", "outputs.", 1)}
		if earlier, ok := given[field]; ok && earlier != match[3] {
			return nil, fmt.Errorf("--stub %q: the field is already given as %q", setting, earlier)
		}
		given[field] = match[3]
		i := slices.IndexFunc(stubs, func(s scenario.Stub) bool { return s.Node == match[1] })
		if i < 0 {
			i, stubs = len(stubs), append(stubs, scenario.Stub{Node: match[1], Outputs: map[string]string{}})
		}
		err := setStubField(&stubs[i], match[2], match[3])
		if err == nil {
			err = stubs[i].Validate()
		}
		if err != nil {
			return nil, fmt.Errorf("--stub %q: %w", setting, err)
		}
	}
	return stubs, nil
}

func setStubField(stub *scenario.Stub, field, value string) error {
	n, notNumber := strconv.Atoi(value)
	switch {
	case (field == "exit" || field == "times") && notNumber != nil:
		return fmt.Errorf("%q is not a whole number", value)
	case field == "exit":
		stub.Exit = &n
	case field == "times":
		stub.Times = n
	case field == "oom":
		var err error
		if stub.OOM, err = strconv.ParseBool(cmp.Or(value, "true")); err != nil {
			return fmt.Errorf("%q is neither true nor false", value)
		}
	case field == "duration":
		d, err := parseDuration(value)
		stub.Duration = new(scenario.Duration(d))
		return err
	case field == "result":
		stub.Result = &value
	default:
		stub.Outputs[strings.TrimPrefix(strings.TrimPrefix(field, "outputs."), "parameters.")] = value
	}
	return nil
}

// checkStubs catches a misspelt name, which would otherwise let the real step run unnoticed.
func (r *request) checkStubs() error {
	for _, stub := range r.stubs {
		address := simulation.WithoutItems(stub.Node)
		name := address[strings.LastIndexByte(address, '.')+1:]
		if name != "$"+history.MainWorkflow && name != "onExit" && !r.specs.Has(name) {
			return fmt.Errorf("the stub for %s matches nothing: no step, task, hook or template is named %q", stub.Node, name)
		}
	}
	return nil
}
