package command

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/internal/artifact/remote"
	"github.com/wfconform/wfconform/engine/internal/artifact/transfer"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/internal/pods"
)

// newArtifactCommands returns what the engine's own containers run inside a pod. The arguments are a plan in JSON, in pieces.
func newArtifactCommands() (commands []*cobra.Command) {
	for name, move := range map[string]func(context.Context, *transfer.Plan, artifact.Mover) (string, error){pods.LoadCommand: load, pods.SaveCommand: save, pods.DeleteCommand: collect} {
		commands = append(commands, &cobra.Command{Use: name + " PLAN...", Hidden: true, DisableFlagParsing: true, RunE: func(cmd *cobra.Command, args []string) error {
			var plan transfer.Plan
			if err := json.Unmarshal([]byte(strings.Join(args, "")), &plan); err != nil {
				return fmt.Errorf("reading the plan: %w", err)
			}
			message, err := move(cmd.Context(), &plan, artifact.Mover{
				Store: artifact.Patient{Store: remote.New(artifact.SecretsFromEnvironment), Pause: pause},
				Files: artifact.Disk, Limits: artifact.DefaultLimits, Owner: os.Getenv(executor.PodUIDVariable),
			})
			return errors.Join(err, os.WriteFile(corev1.TerminationMessagePathDefault, []byte(message), 0o644))
		}})
	}
	return commands
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

func load(ctx context.Context, plan *transfer.Plan, mover artifact.Mover) (message string, _ error) {
	for _, item := range plan.Items {
		if err := plan.Load(ctx, mover, item); err != nil {
			return err.Error(), err
		}
	}
	return "", nil
}

// save goes on after SIGTERM, so that a step that is ended early has the grace period for its logs and outputs.
func save(ctx context.Context, plan *transfer.Plan, mover artifact.Mover) (message string, _ error) {
	for _, container := range plan.After {
		if err := executor.AwaitEnd(ctx, executor.Dir, container); err != nil {
			return err.Error(), err
		}
	}
	var outcome transfer.Outcome
	for _, item := range plan.Items {
		isFolder, err := plan.Save(context.WithoutCancel(ctx), mover, item, executor.Dir)
		outcome.AddSave(item, isFolder, err)
	}
	if outcome.Problem != "" {
		return outcome.String(), errors.New(outcome.Problem)
	}
	return outcome.String(), nil
}

func collect(ctx context.Context, plan *transfer.Plan, mover artifact.Mover) (message string, _ error) {
	outcome := plan.Delete(ctx, mover.Store)
	if outcome.Problem != "" {
		return outcome.String(), errors.New(outcome.Problem)
	}
	return outcome.String(), nil
}
