// Package inpod performs a task in a real pod, with that pod's service account, network and files.
package inpod

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"syscall"
	"time"

	_ "golang.org/x/crypto/x509roots/fallback" // the engine's image has no certificates of its own
	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/internal/artifact/remote"
	"github.com/wfconform/wfconform/engine/internal/expression"
	"github.com/wfconform/wfconform/engine/internal/task"
	"github.com/wfconform/wfconform/engine/internal/task/perform"
	"github.com/wfconform/wfconform/engine/internal/task/resource"
)

// Main performs the task in the file, and returns the exit code. When ctx ends, it leaves the task where it is.
func Main(ctx context.Context, file string) int {
	done := make(chan error, 1)
	go func() { done <- run(ctx, file) }()
	select {
	case <-ctx.Done():
	case err := <-done:
		if err == nil {
			return 0
		} else if ctx.Err() == nil {
			fmt.Fprintln(os.Stderr, err)
			_ = os.WriteFile(corev1.TerminationMessagePathDefault, []byte(err.Error()), 0o600) // the log has it in any case
			return task.FailureCode
		}
	}
	return 128 + int(syscall.SIGTERM)
}

func run(ctx context.Context, file string) error {
	var t task.Task
	encoded, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(encoded, &t)
	}
	if err != nil {
		return fmt.Errorf("reading the task: %w", err)
	}
	outcome, err := perform.Run(&t, host{ctx})
	// The engine trims one final newline, so a value's own is kept.
	err = errors.Join(err, os.WriteFile(task.ResultPath, []byte(outcome.Result+"\n"), 0o600))
	for i, value := range outcome.Outputs {
		err = errors.Join(err, os.WriteFile(task.OutputPath(i), []byte(value+"\n"), 0o600))
	}
	return err
}

type host struct{ ctx context.Context }

func (h host) Cluster() (resource.Cluster, error) { return connect(h.ctx) }

func (host) ReadFile(name string) ([]byte, error) { return os.ReadFile(name) }

func (host) Client(timeout time.Duration, insecure bool) *http.Client {
	return &http.Client{Timeout: timeout, Transport: &http.Transport{
		Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: insecure, MinVersion: tls.VersionTLS12},
	}}
}

func (h host) Keys(folder artifact.Location) ([]string, error) {
	return artifact.Keys(h.ctx, remote.New(artifact.SecretsFromEnvironment), folder)
}

func (host) Evaluator() *expression.Evaluator {
	var surroundings expression.Surroundings
	_, _ = rand.Read(surroundings.Seed[:]) // it never fails
	return expression.New(time.Now(), surroundings)
}
