// Package scenario reads, checks and writes scenario files: a Scenario document, then the manifests that it submits.
package scenario

import (
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
)

// The type of a scenario document.
const (
	APIVersion = "wfconform/v1"
	Kind       = "Scenario"
)

// Scenario is one test.
type Scenario struct {
	APIVersion  string   `json:"apiVersion,omitzero"`
	Kind        string   `json:"kind,omitzero"`
	Title       string   `json:"title,omitzero"`
	Description string   `json:"description,omitzero"`
	Rules       []string `json:"rules,omitzero"`
	Upstream    []string `json:"upstream,omitzero"`
	Labels      []string `json:"labels,omitzero"`
	// Features are the extended features that a target must claim, unless the scenario is in the core of its line.
	Features []string `json:"features,omitzero"`
	// Settings are those that the controller must run with. Such a scenario gets a controller of its own.
	Settings map[string]string `json:"settings,omitzero"`
	// Observes names kinds of object that the engine makes and that no claim reads. They are recorded, and removed after the play.
	Observes []string `json:"observes,omitzero"`
	// Scaled lists the ends of the paths, such as `backoff.duration`, of the
	// manifests' durations that stretch together with the time expressions.
	Scaled []string `json:"scaled,omitzero"`
	// Timeout bounds one wait that is not quiet, before scaling. Default: 2m.
	Timeout Duration `json:"timeout,omitzero"`
	Stubs   []Stub   `json:"stubs,omitzero"`
	Steps   []Step   `json:"steps,omitzero"`
	// Store is what the harness's S3 server and HTTP endpoint hold at the start.
	Store *Store `json:"store,omitzero"`
	// Started has an alias for each Workflow that the engine creates, in the order of their coming.
	// Default: [wf] for a CronWorkflow with no Workflow beside it, and otherwise none.
	Started []string `json:"started,omitzero"`
	// Premise must hold for the scenario to have tested anything.
	Premise []Bound      `json:"premise,omitzero"`
	Expect  Expectations `json:"expect,omitzero"`
	// AllowUnknown lists the fields, values, addresses of nodes and features that look misspelt, and are meant so.
	AllowUnknown []string `json:"allowUnknown,omitzero"`
	// Go is set on a spec in Go, whose code takes the place of steps and expectations. Steps then has only a sample of each kind that it uses.
	Go *GoSpec `json:"go,omitzero"`

	// ID is the file's path in its folder, without the extension.
	ID string `json:"-"`
	// Source is the file's text, as UTF-8 with Unix line ends.
	Source    []byte     `json:"-"`
	Manifests []Manifest `json:"-"`
	// InCore is set on a built-in scenario, to whether it belongs to the core of the run's line.
	InCore *bool `json:"-"`
}

// Manifest is an object that a scenario creates.
type Manifest struct {
	*unstructured.Unstructured
	// Alias is how steps and expectations name a Workflow. Other objects have none.
	Alias string
}

// Duration is a length of time such as 90s.
type Duration time.Duration

// UnmarshalText reads Go's notation.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	*d = Duration(parsed)
	return err
}

// MarshalText writes Go's notation.
func (d Duration) MarshalText() ([]byte, error) { return []byte(time.Duration(d).String()), nil }

// Area is the first folder of the scenario's id, or "" if it has none.
func (s *Scenario) Area() string {
	area, _, inFolder := strings.Cut(s.ID, "/")
	if !inFolder {
		return ""
	}
	return area
}

// Core reports whether an engine must pass the scenario to conform. Outside the built-in suite, that is a file that needs no feature.
func (s *Scenario) Core() bool {
	if s.InCore != nil {
		return *s.InCore
	}
	return len(s.Features) == 0 && s.Go == nil
}

// AllLabels are what a label filter sees: the scenario's own labels, its area,
// `core` or `extended`, its features, `fault` if it orders one, and `go` if it is a spec in Go.
func (s *Scenario) AllLabels() []string {
	level := "extended"
	if s.Core() {
		level = "core"
	}
	implied := []string{s.Area(), level}
	if len(s.Needs()) > 0 {
		implied = append(implied, FaultLabel)
	}
	if s.Go != nil {
		implied = append(implied, "go")
	}
	var labels []string
	for _, label := range slices.Concat(s.Labels, implied, s.Features) {
		if validLabel(label) && !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	return labels
}

// validLabel leaves out the operators of label filters.
func validLabel(label string) bool {
	return strings.TrimSpace(label) != "" && !strings.ContainsAny(label, "&|!,()/:")
}

// Scale is the scale at which the scenario runs when the run asks for wanted.
// One with no marked duration cannot stretch.
func (s *Scenario) Scale(wanted int) int {
	if len(s.Scaled) == 0 {
		return 1
	}
	return max(wanted, 1)
}

// Aliases lists the scenario's Workflows, with those that the engine starts and resubmitted copies.
func (s *Scenario) Aliases() []string {
	var aliases []string
	for _, manifest := range s.Manifests {
		if manifest.Alias != "" {
			aliases = append(aliases, manifest.Alias)
		}
	}
	aliases = append(aliases, s.StartedAliases()...)
	for _, step := range s.Steps {
		if step.Resubmit != nil && !step.Resubmit.Refused {
			aliases = append(aliases, step.Resubmit.CopyAlias())
		}
	}
	return aliases
}

// Performs reports whether a step performs a user action.
func (s *Scenario) Performs(verb string) bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool { return step.userActions()[verb] != nil })
}

// NeedsFinishedWorkflow reports whether the scenario acts on a Workflow, or watches it, after its end.
func (s *Scenario) NeedsFinishedWorkflow() bool {
	return s.Performs(history.VerbRetry) || s.Performs("resubmit") ||
		slices.ContainsFunc(s.Aliases(), func(alias string) bool {
			expected := s.Expect.Of(alias)
			return expected.KeptUntil != nil || expected.DeletedBy != nil
		})
}

func aliasOr(alias string) string {
	if alias == "" {
		return history.MainWorkflow
	}
	return strings.TrimPrefix(alias, "$")
}
