package live

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

// noAnswer matches how Go, gRPC and Kubernetes say that a request was lost, timed out, or was turned away unread.
var noAnswer = regexp.MustCompile(strings.Join([]string{
	`\b(Get|Put|Post|Patch|Delete) \\?"https?://[^"]*": `, `\bdial tcp\b`, `(?i:connection (refused|reset))`, `connection to the server .* was refused`,
	`i/o timeout`, `TLS handshake`, `http2: `, `context deadline exceeded`, `code = (Unavailable|DeadlineExceeded|Unauthenticated)`,
	`is forbidden: User`, `\bUnauthorized\b`, `asked for the client to provide credentials`,
	`etcdserver: `, `(?i:too many requests)`, `apiserver is shutting down`, `Timeout: request did not complete`,
	`the server is currently unable to handle the request`, `the server was unable to return a response`,
}, "|"))

// Perform implements play.User.
func (s *stage) Perform(ctx context.Context, verb, workflow string, options []scenario.Option) error {
	command, err := s.shared.target.Client(verb, workflow, options, target.Variables{"namespace": s.namespace, "kubeconfig": s.shared.cluster.Kubeconfig()})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	var output bytes.Buffer
	client := exec.CommandContext(ctx, command.Args[0], command.Args[1:]...)
	client.Env, client.Stdout, client.Stderr, client.WaitDelay = s.shared.target.Environ(command), &output, &output, time.Second
	if err = programs.Run(client); err == nil {
		return nil
	}
	lines := strings.Split(strings.TrimSpace(output.String()), "\n")
	said := strings.Join(lines[:min(len(lines), 8)], "\n")
	// A client that a signal ended, that lacks a right or that did not get through has given no answer of the engine's.
	if exit := new(exec.ExitError); errors.As(err, &exit) && exit.Exited() && !noAnswer.Match(output.Bytes()) {
		return fmt.Errorf("%w (%w): %s", play.ErrRefused, err, said)
	}
	return fmt.Errorf("%s: %w: %s", format.ShellLine(command.Args), err, said)
}
