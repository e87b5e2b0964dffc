package spec

import "github.com/wfconform/wfconform/harness/history"

// Option sets a field of a step. One that the step does not have is a slip of the spec's.
type Option func(fields)

func apply(options []Option, step fields) fields {
	for _, option := range options {
		option(step)
	}
	return step
}

// With sets any field that the step has in a scenario file, such as `force`, `refused` or `nodeSelector`.
func With[T string | bool | int](field string, value T) Option {
	return func(step fields) { step[field] = value }
}

// As names the step's moment for time expressions, and a fault for [Play.Lift].
func As(mark string) Option { return With("as", mark) }

// Of says which Workflow is meant, by its alias. Default: the first.
func Of(alias string) Option { return With("workflow", alias) }

// InContainer says which container is meant. Default: main.
func InContainer(name string) Option { return With("container", name) }

// Parameters overrides the Workflow's arguments in a retry or a resubmit.
func Parameters(values map[string]string) Option {
	return func(step fields) { step["parameters"] = values }
}

// OnNode narrows a write fault to the pod of a node, or to the updates of a Workflow that has the node.
func OnNode(node string) Option { return With("node", node) }

// ToPhase narrows a write fault to the update that gives this phase to its node, or else to the Workflow.
func ToPhase(phase history.Phase) Option { return With("phase", string(phase)) }

// Times says how many writes a fault touches. Default: all, until it is lifted.
func Times(writes int) Option { return With("times", writes) }

// Lasting is the length of a watch's delay, such as "3s".
func Lasting(delay string) Option { return With("by", delay) }
