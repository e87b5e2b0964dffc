package scenario

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// UsesLogs is the entry of [GoSpec.Uses] for reading the logs of containers.
const UsesLogs = "logs"

// GoSpec is what a spec in Go declares. Package spec writes it, and a run saves it. A scenario file of your own has none.
type GoSpec struct {
	// File is the name of the file that holds its code.
	File string `json:"file,omitzero"`
	// Uses names the kinds of step that it may take, such as `writeFault` or `retry.parameters`, and `logs` if it reads any.
	Uses []string `json:"uses,omitzero"`
	// Observes names the kinds of object, beyond Workflows and Pods, that it reads.
	Observes []string `json:"observes,omitzero"`

	// Body takes the steps, and adds its assertions to the record. A saved copy has none.
	Body func(Player, *replay.Recorder) error `json:"-"`
}

// Player is a play as the body of a spec in Go sees it. Time passes only inside its calls, and the first error ends the play.
type Player interface {
	Take(Step) error
	// AwaitEngine waits for what a sound engine brings about, and AwaitCluster for what no engine has a part in.
	AwaitEngine(what string, done func() bool) error
	AwaitCluster(what string, done func() bool) error
	// Settle watches for as long as an engine may take to react, and lag to be reported.
	Settle() error
	// ReadLog returns the output of a container of a node's last pod, once it has exited.
	ReadLog(alias, node, container string) (string, error)
	// NameOf is the name in the cluster of a manifest that is not a Workflow.
	NameOf(name string) string
}

// ReadsLogs reports a spec in Go that reads the logs of containers.
func (s *Scenario) ReadsLogs() bool { return s.Go != nil && slices.Contains(s.Go.Uses, UsesLogs) }

// sampleOptions has a value, as JSON, for each option of a user action.
var sampleOptions = map[string]string{
	"parameters": `{"name": "value"}`, "nodeSelector": `"selector"`, "message": `"text"`, "restartSuccessful": "true", "memoized": "true",
}

// addSampleSteps adds a step of each kind that a spec in Go may take. They are never taken: they tell what it needs of a cluster and a target.
func (s *Scenario) addSampleSteps(uses format.Document, problems *format.Problems) {
	s.Steps = append(s.Steps, Step{Finish: &Finish{}})
	for _, use := range s.Go.Uses {
		kind, option, hasOption := strings.Cut(use, ".")
		fields := "{}"
		if slices.Contains(VerbOptions()[kind], option) {
			fields = fmt.Sprintf("{%q: %s}", option, sampleOptions[option])
		}
		var step Step
		switch err := json.Unmarshal(fmt.Appendf(nil, "{%q: %s}", kind, fields), &step); {
		case use == UsesLogs:
		case err != nil || len(step.subjects()) != 1 || hasOption && fields == "{}":
			problems.At(uses, "%q is not `logs`, a kind of step such as `writeFault`, or a user action's option such as `retry.parameters`", use)
		case step.Patch != nil:
			for _, manifest := range s.Manifests {
				s.Steps = append(s.Steps, Step{Patch: &Patch{Kind: manifest.GetKind(), Name: manifest.GetName()}})
			}
		case step.Wait == nil:
			s.Steps = append(s.Steps, step)
		}
	}
}
