// Package play plays a scenario's steps and records its history. It sees only
// a clock, a cluster and a user, and starts no goroutine, so it runs in virtual time too.
package play

import (
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Stage is where one play of one scenario takes place.
type Stage interface {
	Clock
	Cluster
	User
}

// Clock is the play's time, which passes only inside the Stage's calls as far as the player can tell.
type Clock interface {
	// Epoch is the cluster's clock at time 0, never less than the true reading.
	Epoch() time.Time
	Now() time.Duration
	// Next returns the next observation, or nil once the time until has come and none is waiting.
	// An error means that events were lost.
	Next(ctx context.Context, until time.Duration) (*Observation, error)
}

// Observation is a revision of one of the play's objects, or else a lag, or news of a fault or of the store.
type Observation struct {
	At time.Duration
	// Object has its kind and UID set, and belongs to the receiver.
	Object  *unstructured.Unstructured
	Deleted bool
	Lag     *history.Lag
	Fault   *history.Fault
	Stored  *history.Stored
	Request *history.Request
}

// Cluster is what the player does to Kubernetes.
type Cluster interface {
	// Create wraps ErrInvalid if the API server finds the object invalid.
	Create(ctx context.Context, object *unstructured.Unstructured) error
	// Patch applies a JSON merge patch to an object that Create made.
	Patch(ctx context.Context, object *unstructured.Unstructured, merge map[string]any) error
	DeleteWorkflow(ctx context.Context, name string) error
	RemovePod(ctx context.Context, name, uid string, how Removal) error
	// ResourceVersion is that of a Workflow as it is stored now, or "" if it does not exist.
	ResourceVersion(ctx context.Context, workflow string) (string, error)
	// Exec runs a command in a pod's container.
	Exec(ctx context.Context, pod, container string, command []string) error
}

// Removal is a way to take a pod away.
type Removal string

// The removals.
const (
	Delete      Removal = "delete"
	ForceDelete Removal = "force-delete"
	Evict       Removal = "evict"
)

// User performs user actions through the engine's own client.
type User interface {
	// Perform wraps ErrRefused if the client ran and said no.
	Perform(ctx context.Context, verb, workflow string, options []scenario.Option) error
}

var (
	// ErrInvalid marks an object that the API server's validation rejected.
	ErrInvalid = errors.New("the API server rejected it")
	// ErrRefused marks a user action that the engine's client would not perform.
	ErrRefused = errors.New("the engine's client refused")
	// ErrCrashed in the cause of a play's cancellation blames the scenario for the engine's death.
	ErrCrashed = errors.New("the engine died")
)
