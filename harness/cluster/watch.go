package cluster

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1 "k8s.io/client-go/kubernetes/typed/core/v1"
)

// OutageLimit is how long an API server may give no answer before its cluster counts as lost.
const OutageLimit = 45 * time.Second

// ErrLost starts the error of AwaitLoss.
var ErrLost = errors.New("the cluster died")

// AwaitLoss returns the cause once a cluster has died, or has not served the namespace for as long
// as limit. Only that shows the death of an API server or etcd that another machine runs, or
// that hangs. It returns nil when ctx ends.
func AwaitLoss(ctx context.Context, c Cluster, namespace string, limit time.Duration) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	config := c.RESTConfig()
	config.QPS = -1
	client, err := corev1.NewForConfig(config)
	if err != nil {
		return err
	}
	outage := make(chan error, 1)
	go func() { outage <- awaitOutage(ctx, client.Pods(namespace), limit) }()
	select {
	case err = <-c.Lost():
	case err = <-outage:
	}
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrLost, err)
}

func awaitOutage(ctx context.Context, pods corev1.PodInterface, limit time.Duration) error {
	// Probes are counted, not timed, so that the time that this process spends stopped is no outage.
	const probes = 9
	period := limit / probes
	for unanswered := 0; ; {
		probe, cancel := context.WithTimeout(ctx, period)
		_, err := pods.Get(probe, "wfconform-probe", metav1.GetOptions{}) // It reaches etcd, where a list may not.
		<-probe.Done()
		cancel()
		switch {
		case ctx.Err() != nil:
			return nil
		case isAnswer(err):
			unanswered = 0
		default:
			if unanswered++; unanswered == probes {
				return fmt.Errorf("its API server has served no request for %s: %w", limit, err)
			}
		}
	}
}

// isAnswer counts a refusal, unless it is of our credentials or a fault of the server.
func isAnswer(err error) bool {
	if status, refused := errors.AsType[*apierrors.StatusError](err); refused {
		return status.Status().Code < http.StatusInternalServerError && !apierrors.IsUnauthorized(err)
	}
	return err == nil
}
