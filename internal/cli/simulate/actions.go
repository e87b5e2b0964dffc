package simulate

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/simulation"
)

const verbList = "retry, resubmit, stop, terminate, suspend and resume"

// timedAction is something that the user does to the first Workflow.
type timedAction struct {
	at      time.Duration
	verb    string
	options world.ActionOptions
	text    string
}

// optionNames maps the flags of the engine's client to the options of a scenario's step.
var optionNames = map[string]string{
	"-p": "parameters", "--node-field-selector": "nodeSelector", "--restart-successful": "restartSuccessful",
	"--memoized": "memoized", "--message": "message", "--output-parameter": "outputs",
}

func parseAction(text string) (timed timedAction, err error) {
	head, options, err := splitFlags(text)
	words := strings.Fields(head)
	if err != nil {
		return timed, err
	} else if len(words) != 2 {
		return timed, errors.New("write 'TIME ACTION', such as '5s retry -p fail=false'")
	}
	timed.verb, timed.text = words[1], describeAction(words[1], options)
	taken, known := scenario.VerbOptions()[timed.verb]
	if !known {
		return timed, fmt.Errorf("the actions are %s", verbList)
	}
	for _, option := range options {
		if !slices.Contains(taken, option.Name) && (timed.verb != "resume" || option.Name != "outputs") {
			return timed, fmt.Errorf("%s takes no %s", timed.verb, option.Name)
		}
	}
	if timed.at, err = parseDuration(words[0]); err == nil {
		timed.options, err = simulation.ActionOptions(options)
	}
	return timed, err
}

// splitFlags returns what precedes the first flag, and each flag with the text up to the next, so that a value needs no quotes.
func splitFlags(text string) (head string, options []scenario.Option, err error) {
	words := strings.Split(strings.ReplaceAll(text, "\t", " "), " ")
	target := &head
	for _, word := range words {
		flag, value, _ := strings.Cut(word, "=")
		switch name := optionNames[flag]; {
		case name != "":
			options = append(options, scenario.Option{Name: name, Value: value})
			target = &options[len(options)-1].Value
		case strings.HasPrefix(word, "--") && options == nil:
			return "", nil, fmt.Errorf("no action has the flag %s", flag)
		default:
			*target = strings.TrimPrefix(*target+" "+word, " ")
		}
	}
	for i := range options {
		options[i].Value = strings.TrimRight(options[i].Value, " ")
	}
	return head, options, nil
}

// describeAction writes an action as it would be typed.
func describeAction(verb string, options []scenario.Option) string {
	for _, option := range options {
		for flag, name := range optionNames {
			if name == option.Name && strings.HasPrefix(option.Value, "-") {
				verb += " " + flag + "=" + option.Value
			} else if name == option.Name {
				verb += strings.TrimRight(" "+flag+" "+option.Value, " ")
			}
		}
	}
	return verb
}
