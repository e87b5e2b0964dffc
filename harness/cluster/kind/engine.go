package kind

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	kindcluster "sigs.k8s.io/kind/pkg/cluster"
	kindexec "sigs.k8s.io/kind/pkg/exec"

	"github.com/wfconform/wfconform/harness/programs"
)

const (
	engineTimeout = time.Minute
	// clusterLabel is how kind marks a cluster's containers.
	clusterLabel = "io.x-k8s.kind.cluster"
)

// engine is a container engine's client. It does what kind's library cannot do with a context.
type engine struct {
	client   string
	provider kindcluster.ProviderOption
}

// findEngine returns the first container engine that answers.
func findEngine(ctx context.Context) (engine, error) {
	var silent []error
	for _, candidate := range []engine{
		{"docker", kindcluster.ProviderWithDocker()},
		{"podman", kindcluster.ProviderWithPodman()},
	} {
		if _, err := exec.LookPath(candidate.client); err != nil {
			continue
		}
		limited, cancel := context.WithTimeout(ctx, engineTimeout)
		_, err := candidate.run(limited, "ps", "--quiet")
		cancel()
		if err == nil {
			return candidate, nil
		}
		silent = append(silent, err)
	}
	switch {
	case ctx.Err() != nil:
		return engine{}, ctx.Err()
	case len(silent) == 0:
		return engine{}, errors.New("kind needs a container engine, and neither docker nor podman is on the PATH: install one, or choose another --cluster")
	default:
		return engine{}, fmt.Errorf("kind needs a container engine, and none answers: start it and check that this user may use it, or choose another --cluster: %w", errors.Join(silent...))
	}
}

// run returns the client's output. Only ctx stops it: the terminal's Ctrl-C
// must not reach the commands that clean up after Ctrl-C.
func (e engine) run(ctx context.Context, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, e.client, args...)
	command.Stdout, command.Stderr, command.WaitDelay = &stdout, &stderr, time.Second
	if err := programs.Run(command); err != nil {
		return "", fmt.Errorf("%s %s: %w: %s", e.client, strings.Join(args, " "), err, lastLines(stderr.Bytes()))
	}
	return strings.TrimSpace(stdout.String()), nil
}

// containers names a cluster's containers, running or not.
func (e engine) containers(ctx context.Context, cluster string) ([]string, error) {
	names, err := e.run(ctx, "ps", "--all", "--filter", "label="+clusterLabel+"="+cluster, "--format", "{{.Names}}")
	return strings.Fields(names), err
}

func (e engine) hasImage(ctx context.Context, image string) bool {
	_, err := e.run(ctx, "image", "inspect", "--format", "{{.Id}}", image)
	return err == nil
}

// withOutput adds what a failed command printed, which kind leaves out of its errors.
func withOutput(err error) error {
	if failed := kindexec.RunErrorForError(err); failed != nil {
		return fmt.Errorf("%w\n%s", err, lastLines(failed.Output))
	}
	return err
}

func lastLines(output []byte) string { return strings.Join(programs.LastLines(output), "\n") }
