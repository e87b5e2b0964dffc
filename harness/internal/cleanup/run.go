// Package cleanup marks what a run puts into a cluster, shows that the run is still going, and removes what ended runs left.
package cleanup

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/client-go/kubernetes"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
)

const (
	// RunLabel is on everything that a run creates. Its value is the run's id.
	RunLabel = "wfconform/run"
	// HomeLabel is beside it, and names the namespace of the run's heartbeat.
	HomeLabel = "wfconform/heartbeat"

	beatEvery = 2 * time.Second
	// silence is how long a heartbeat must stand still for its run to count as dead.
	silence = 20 * time.Second
)

// Run is one run's presence in a cluster.
type Run struct {
	ID   string
	home string
}

// New names a run whose heartbeat is in the namespace home.
func New(home string) *Run { return &Run{ID: rand.String(8), home: home} }

// Labels go on everything that the run creates.
func (r *Run) Labels() map[string]string { return map[string]string{RunLabel: r.ID, HomeLabel: r.home} }

func heartbeatName(id string) string { return "wfconform-run-" + id }

// Beat keeps changing a ConfigMap until stop, which deletes it. Call it before creating anything else.
// It calls lapsed if the run was silent for so long that Clean may have taken it for dead.
func (r *Run) Beat(ctx context.Context, config *rest.Config, lapsed func(error)) (stop func() error, err error) {
	config.WarningHandler = rest.NoWarnings{}
	clients, err := kubernetes.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	return r.beatIn(context.WithoutCancel(ctx), clients.CoreV1().ConfigMaps(r.home), lapsed)
}

func (r *Run) beatIn(ctx context.Context, maps corev1client.ConfigMapInterface, lapsed func(error)) (stop func() error, err error) {
	if err := r.beat(ctx, maps); err != nil {
		return nil, fmt.Errorf("create the ConfigMap %s, by which `wfconform clean` knows that this run is going: %w", heartbeatName(r.ID), err)
	}
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		// Only the wall clock goes on while a machine sleeps.
		for last := time.Now().Round(0); ; {
			select {
			case <-stopping:
				return
			case <-time.After(beatEvery):
			}
			err := r.beat(ctx, maps)
			if quiet := time.Since(last); quiet >= silence {
				lapsed(fmt.Errorf("the run showed no sign of life for %s, so `wfconform clean` may have deleted its objects", quiet.Round(time.Second)))
			}
			if err == nil {
				last = time.Now().Round(0)
			}
		}
	}()
	return func() error {
		close(stopping)
		<-stopped
		ctx, cancel := context.WithTimeout(ctx, silence/2)
		defer cancel()
		if err := maps.Delete(ctx, heartbeatName(r.ID), metav1.DeleteOptions{}); !apierrors.IsNotFound(err) {
			return err
		}
		return nil
	}, nil
}

func (r *Run) beat(ctx context.Context, maps corev1client.ConfigMapInterface) error {
	ctx, cancel := context.WithTimeout(ctx, silence/2)
	defer cancel()
	name, now := heartbeatName(r.ID), time.Now().UTC().Format(time.RFC3339Nano)
	_, err := maps.Patch(ctx, name, types.MergePatchType, fmt.Appendf(nil, `{"data": {"alive": %q}}`, now), metav1.PatchOptions{})
	if apierrors.IsNotFound(err) {
		heartbeat := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: r.Labels()}, Data: map[string]string{"alive": now}}
		_, err = maps.Create(ctx, heartbeat, metav1.CreateOptions{})
	}
	return err
}
