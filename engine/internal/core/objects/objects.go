// Package objects is how the core reads objects other than its workflow and pods, and asks for changes to them.
//
// A concern reads an object. If that does not show what it wants, it asks for a write and waits. The shell stores the
// workflow, makes the write, and runs another pass. Nothing is remembered, so a restart only repeats the question.
package objects

import (
	"errors"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Ref names an object.
type Ref struct {
	APIVersion, Kind string
	// Namespace is the workflow's if it is empty. A kind that has none ignores it.
	Namespace string
	Name      string
}

// ConfigMap names one in the workflow's namespace.
func ConfigMap(name string) Ref { return Ref{APIVersion: "v1", Kind: "ConfigMap", Name: name} }

func (r Ref) String() string { return r.Kind + " " + r.Name }

// Refusal is the API server's answer to a request that it would not carry out.
type Refusal struct {
	Message string
	// Permanent says that asking again is of no use. A full quota is not permanent.
	Permanent bool
}

func (r *Refusal) Error() string { return r.Message }

// Source reads objects, and never from a cache.
type Source interface {
	// Object returns nil and no error for one that does not exist. An error that is no [Refusal] means "ask again later".
	Object(ref Ref) (*unstructured.Unstructured, error)
}

// Access serves one pass.
type Access struct {
	// Writes are those that the pass has asked for, and Follows says that it waits for somebody else's.
	Writes  []Write
	Follows bool

	source    Source
	namespace string
	refusals  map[string]Refusal
	drop      func(error)
	answers   map[Ref]answer
	asked     map[string]bool
}

type answer struct {
	object *unstructured.Unstructured
	err    error
}

// NewAccess takes the refusals by [Write.Key]. It calls drop with a failure that voids the pass.
func NewAccess(source Source, namespace string, refusals map[string]Refusal, drop func(error)) *Access {
	return &Access{source: source, namespace: namespace, refusals: refusals, drop: drop}
}

func (a *Access) complete(ref Ref) Ref {
	if ref.Namespace == "" {
		ref.Namespace = a.namespace
	}
	return ref
}

// Get returns an object, which the caller must not change, or nil if there is none. It reads each once in a pass.
// An error will last, as a missing right does.
func (a *Access) Get(ref Ref) (*unstructured.Unstructured, error) {
	ref = a.complete(ref)
	known, isKnown := a.answers[ref]
	if !isKnown {
		known.object, known.err = a.source.Object(ref)
		if _, lasts := errors.AsType[*Refusal](known.err); known.err != nil && !lasts {
			a.drop(known.err)
			known = answer{}
		}
		if a.answers == nil {
			a.answers = map[Ref]answer{}
		}
		a.answers[ref] = known
	}
	return known.object, known.err
}

// Ask asks for a write, and returns the refusal that it last met, if any. After a permanent one it asks for nothing.
// A pass makes only the first write with each verb to an object. Never ask for what [Access.Get] already shows.
func (a *Access) Ask(write Write) *Refusal {
	if write.err != nil {
		return &Refusal{Message: write.err.Error(), Permanent: true}
	}
	write.Ref = a.complete(write.Ref)
	refusal, refused := a.refusals[write.Key()]
	if !refusal.Permanent && !a.asked[write.Key()] {
		if a.asked == nil {
			a.asked = map[string]bool{}
		}
		a.asked[write.Key()], a.Writes = true, append(a.Writes, write)
	}
	if !refused {
		return nil
	}
	return &refusal
}

// Follow asks for another pass when objects may have changed.
func (a *Access) Follow() { a.Follows = true }
