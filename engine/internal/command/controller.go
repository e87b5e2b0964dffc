package command

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/wfconform/wfconform/engine/internal/controller"
	"github.com/wfconform/wfconform/engine/internal/core"
)

type controllerFlags struct {
	executorImage, taskImage, healthAddress string
	leaderElect                             bool
	settings                                core.Settings
}

func newControllerCommand(c *connection) *cobra.Command {
	var flags controllerFlags
	cmd := &cobra.Command{
		Use: "controller --executor-image IMAGE", Short: "Run workflows until interrupted", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return runController(cmd.Context(), c, flags) },
	}
	cmd.Flags().StringVar(&flags.executorImage, "executor-image", "", "image that holds /bin/wfconform-executor (required)")
	cmd.Flags().StringVar(&flags.taskImage, "task-image", "", "image that holds /bin/wfconform-engine, for what pods need of it, such as moving artifacts")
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
		ExecutorImage: flags.executorImage, TaskImage: flags.taskImage, Namespace: c.namespace, Settings: flags.settings,
		Log: slog.New(slog.NewTextHandler(os.Stderr, nil)),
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
