package scenario

import (
	"maps"
	"reflect"
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario/claim"
	"github.com/wfconform/wfconform/harness/scenario/timing"
	"github.com/wfconform/wfconform/harness/scenario/tree"
)

// Bound is a comparison of two times.
type Bound = timing.Bound

// Expectations are those of the first Workflow, and of the others by alias.
type Expectations struct {
	Expected
	Workflows map[string]Expected `json:"workflows,omitzero"`
	// At holds expectations of the moment when a step made its mark.
	At map[string]Snapshot `json:"at,omitzero"`
}

// Snapshot is what must be true of a Workflow at a mark.
type Snapshot struct {
	// Workflow is its alias. Default: the first.
	Workflow string `json:"workflow,omitzero"`
	Expected
}

// Alias is Workflow with its default applied.
func (s Snapshot) Alias() string { return aliasOr(s.Workflow) }

// Expected is what must be true of one Workflow. What is left out is not checked.
type Expected struct {
	Phase history.Phase `json:"phase,omitzero"`
	// Message is part of the Workflow's message. It is advisory.
	Message string `json:"message,omitzero"`
	Tree    *Tree  `json:"tree,omitzero"`
	// Outputs are the Workflow's global output parameters.
	Outputs map[string]string       `json:"outputs,omitzero"`
	Nodes   map[string]ExpectedNode `json:"nodes,omitzero"`
	// Pods counts every pod ever created for the Workflow.
	Pods *int `json:"pods,omitzero"`
	// MaxLivePods is the most of them that were ever unfinished at once.
	MaxLivePods *int `json:"maxLivePods,omitzero"`
	// Holds must all be true. Advisory is the same for what changes no user's result.
	Holds    []claim.Claim `json:"holds,omitzero"`
	Advisory []claim.Claim `json:"advisory,omitzero"`
	// Either names defensible behaviours. One must be seen, and the report says which.
	Either map[string]claim.Claim `json:"either,omitzero"`
	Order  []timing.Order         `json:"order,omitzero"`
	Timing []Bound                `json:"timing,omitzero"`
	// KeptUntil is when the Workflow must still exist.
	KeptUntil *timing.Time `json:"keptUntil,omitzero"`
	// DeletedBy is when the Workflow must be gone.
	DeletedBy *timing.Time `json:"deletedBy,omitzero"`
	// MayBeRejected is part of a reason for which the API server may refuse the Workflow as invalid, such as a field's name.
	MayBeRejected Rejection `json:"mayBeRejected,omitzero"`
}

// ExpectedNode is what must be true of one node.
type ExpectedNode struct {
	Inputs  map[string]string `json:"inputs,omitzero"`
	Outputs map[string]string `json:"outputs,omitzero"`
	Result  *string           `json:"result,omitzero"`
	// Pods counts every pod ever created for the node.
	Pods *int `json:"pods,omitzero"`
	// Message is part of the node's message. It is advisory.
	Message string `json:"message,omitzero"`
}

// Tree is an expected tree.
type Tree struct {
	tree.Tree
	// err waits for check, which knows the line that the tree starts on.
	err error
}

// UnmarshalText reads the tree notation.
func (t *Tree) UnmarshalText(text []byte) error {
	t.Tree, t.err = tree.Parse(string(text))
	return nil
}

// MarshalText draws the tree.
func (t Tree) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// Of returns the expectations of the Workflow with an alias.
func (e Expectations) Of(alias string) Expected {
	if alias == history.MainWorkflow {
		return e.Expected
	}
	return e.Workflows[alias]
}

// binding is the expectations less those that are advisory, and those that only qualify others.
func (e Expectations) binding() Expectations {
	binding := Expectations{Expected: e.Expected.binding(), Workflows: map[string]Expected{}, At: map[string]Snapshot{}}
	for alias, expected := range e.Workflows {
		binding.Workflows[alias] = expected.binding()
	}
	for mark, snapshot := range e.At {
		binding.At[mark] = Snapshot{Expected: snapshot.binding()}
	}
	return binding
}

func (e Expected) binding() Expected {
	e.Message, e.Advisory, e.MayBeRejected, e.Nodes = "", nil, "", maps.Clone(e.Nodes)
	for address, node := range e.Nodes {
		node.Message = ""
		e.Nodes[address] = node
	}
	return e
}

func (e Expectations) hasAdvisory() bool {
	all := append(slices.Collect(maps.Values(e.Workflows)), e.Expected)
	for _, snapshot := range e.At {
		all = append(all, snapshot.Expected)
	}
	return slices.ContainsFunc(all, func(expected Expected) bool {
		return !isBlank(reflect.ValueOf(Expected{Message: expected.Message, Advisory: expected.Advisory, Nodes: expected.Nodes}))
	})
}

// Empty reports whether nothing at all is expected.
func (e Expectations) Empty() bool { return isBlank(reflect.ValueOf(e)) }

// isBlank sees through empty lists, and entries such as `a: {}`.
func isBlank(value reflect.Value) bool {
	var parts []reflect.Value
	switch kind := value.Kind(); {
	case kind == reflect.Struct:
		for i := range value.NumField() {
			parts = append(parts, value.Field(i))
		}
	case kind == reflect.Map && value.Type().Elem().Kind() == reflect.Struct:
		for _, key := range value.MapKeys() {
			parts = append(parts, value.MapIndex(key))
		}
	case kind == reflect.Map, kind == reflect.Slice:
		return value.Len() == 0
	default:
		return value.IsZero()
	}
	return !slices.ContainsFunc(parts, func(part reflect.Value) bool { return !isBlank(part) })
}

// times lists the expectations' time expressions.
func (e Expected) times() []timing.Time {
	var times []timing.Time
	for _, bound := range e.Timing {
		times = append(times, bound.Limit)
	}
	for _, limit := range []*timing.Time{e.KeptUntil, e.DeletedBy} {
		if limit != nil {
			times = append(times, *limit)
		}
	}
	return times
}
