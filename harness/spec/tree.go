package spec

import (
	"fmt"
	"path"
	"slices"
)

// Tree is a list of specs. [It] makes one of a single spec, and [Describe] joins several.
type Tree []Spec

// Spec is a test in Go.
type Spec struct {
	// ID is its name below those of its containers, such as retry/policy/always.
	ID string
	// File and Line are where it is written.
	File string
	Line int

	title string
	given Given
	body  func(*Play)
}

// Given is what a spec declares before it is played, so that it can be selected, or skipped by the name of what is lacking.
// A field that a scenario file has too means the same here.
type Given struct {
	// Manifests are the Workflows and other objects, as YAML documents. The others are created before the body runs.
	// The body submits each Workflow: the first is `$wf`, and any further one goes by its name.
	Manifests string `json:"-"`
	// Uses names each user action, fault, `deletePod`, `evictPod` and `patch` that the body may take, as a scenario file does.
	// An option follows its action, as in `retry.parameters`. To read logs, add `logs`.
	Uses []string `json:"-"`
	// Observes names the kinds beyond Workflow and Pod that the body reads, such as `ConfigMap` or `WorkflowTemplate.argoproj.io`.
	Observes []string `json:"-"`

	Description string            `json:"description,omitempty"`
	Rules       []string          `json:"rules,omitempty"`
	Upstream    []string          `json:"upstream,omitempty"`
	Labels      []string          `json:"labels,omitempty"`
	Features    []string          `json:"features,omitempty"`
	Settings    map[string]string `json:"settings,omitempty"`
	// Scaled lists the ends of the paths of the manifests' durations that stretch together with the time expressions.
	Scaled []string `json:"scaled,omitempty"`
	// Timeout bounds one wait that is not quiet, such as "5m". Default: 2m.
	Timeout string `json:"timeout,omitempty"`
	// Premise holds bounds on time that must hold for the spec to have tested anything.
	Premise      []string `json:"premise,omitempty"`
	AllowUnknown []string `json:"allowUnknown,omitempty"`
}

// Describe puts specs below a name. The outermost is their area.
func Describe(name string, trees ...Tree) Tree {
	specs := slices.Concat(trees...)
	for i := range specs {
		specs[i].ID = name + "/" + specs[i].ID
	}
	return specs
}

// It is one spec. Its name ends its id, which targets and reports store. Its title says what should happen.
func It(name, title string, given Given, body func(*Play)) Tree {
	frame := caller()
	return Tree{{ID: name, File: frame.File, Line: frame.Line, title: title, given: given, body: body}}
}

// TableEntry is a row of a [DescribeTable].
type TableEntry[Row any] struct {
	name string
	row  Row
}

// Entry names a row. The name ends the id of the row's spec.
func Entry[Row any](name string, row Row) TableEntry[Row] { return TableEntry[Row]{name, row} }

// DescribeTable makes a spec of each entry.
func DescribeTable[Row any](name, title string, given func(Row) Given, body func(*Play, Row), entries ...TableEntry[Row]) Tree {
	var specs Tree
	for _, entry := range entries {
		id, title := path.Join(name, entry.name), fmt.Sprintf("%s (%s)", title, entry.name)
		specs = append(specs, It(id, title, given(entry.row), func(p *Play) { body(p, entry.row) })...)
	}
	return specs
}
