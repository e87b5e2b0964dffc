package command

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
	coordinationv1 "k8s.io/client-go/kubernetes/typed/coordination/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

const leaseName = "wfconform-engine"

// whileLeading calls run once this process holds the lease. Losing it is an error, so that the process starts afresh.
func whileLeading(ctx context.Context, config *rest.Config, namespace string, standingBy *atomic.Bool, run func(context.Context) error) error {
	leases, err := coordinationv1.NewForConfig(config)
	if err != nil {
		return fmt.Errorf("making a client: %w", err)
	}
	identity := string(uuid.NewUUID())
	term, resign := context.WithCancelCause(ctx)
	defer resign(nil)
	leaderelection.RunOrDie(term, leaderelection.LeaderElectionConfig{
		Lock: &resourcelock.LeaseLock{
			LeaseMeta: metav1.ObjectMeta{Namespace: namespace, Name: leaseName}, Client: leases,
			LockConfig: resourcelock.ResourceLockConfig{Identity: identity},
		},
		LeaseDuration: 15 * time.Second, RenewDeadline: 10 * time.Second, RetryPeriod: 2 * time.Second, ReleaseOnCancel: true,
		Callbacks: leaderelection.LeaderCallbacks{
			OnNewLeader:      func(leader string) { standingBy.Store(leader != identity) },
			OnStartedLeading: func(leading context.Context) { resign(run(leading)) },
			OnStoppedLeading: func() {},
		},
	})
	if ctx.Err() != nil {
		return nil
	}
	return errors.Join(errors.New("no longer the leader"), context.Cause(term))
}
