package command

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
	coordinationv1 "k8s.io/client-go/kubernetes/typed/coordination/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"

	"github.com/wfconform/wfconform/engine/internal/controller"
	"github.com/wfconform/wfconform/engine/internal/core"
)

const leaseName = "wfconform-engine"

type controllerFlags struct {
	executorImage, healthAddress string
	leaderElect                  bool
	settings                     core.Settings
}

func newControllerCommand(c *connection) *cobra.Command {
	var flags controllerFlags
	cmd := &cobra.Command{
		Use: "controller --executor-image IMAGE", Short: "Run workflows until interrupted", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return runController(cmd.Context(), c, flags) },
	}
	cmd.Flags().StringVar(&flags.executorImage, "executor-image", "", "image that holds /bin/wfconform-executor (required)")
	cmd.Flags().StringVar(&flags.healthAddress, "health-address", "", "serve /healthz and /readyz at this host:port (default: listen on nothing)")
	cmd.Flags().BoolVar(&flags.leaderElect, "leader-elect", false, "work only while holding the Lease "+leaseName+" in the controller's own namespace")
	setting := func(name string) func(string) error {
		return func(value string) error { return flags.settings.Set(name, value) }
	}
	cmd.Flags().Func("parallelism", "run at most this `number` of workflows at once (default: any)", setting("parallelism"))
	cmd.Flags().BoolVar(&flags.settings.FailedPodRestart, "failed-pod-restart", false, "replace a pod that the kubelet failed before it ran, up to 3 times")
	cmd.Flags().Func("transient-error-pattern", "also retry messages that match this `regexp` under OnTransientError", setting("transientErrorPattern"))
	cmd.Flags().Func("pod-names", "name pods in this `format`: v1, the node's id, or v2 (default)", setting("podNames"))
	return cmd
}

func runController(ctx context.Context, c *connection, flags controllerFlags) error {
	if flags.executorImage == "" {
		return errors.New("--executor-image is required")
	}
	config, ownNamespace, err := c.load()
	if err != nil {
		return err
	}
	engine, err := controller.New(config, controller.Options{
		ExecutorImage: flags.executorImage, Namespace: c.namespace, Settings: flags.settings, Log: slog.New(slog.NewTextHandler(os.Stderr, nil)),
	})
	if err != nil {
		return err
	}
	// A replica that stands by is ready, or a rolling update would wait for ever.
	var standingBy atomic.Bool
	if flags.healthAddress != "" {
		stop, err := serveHealth(flags.healthAddress, func() bool { return standingBy.Load() || engine.Ready() })
		if err != nil {
			return err
		}
		defer stop()
	}
	if !flags.leaderElect {
		return engine.Run(ctx)
	}
	return whileLeading(ctx, config, ownNamespace, &standingBy, engine.Run)
}

func serveHealth(address string, ready func() bool) (stop func(), err error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("--health-address: %w", err)
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if !ready() {
			http.Error(w, "workflows and pods are not listed yet", http.StatusServiceUnavailable)
		}
	})
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // a failure shows in the probes
	return func() { _ = server.Close() }, nil
}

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
