// Package podexec runs commands in a cluster's containers.
package podexec

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/streaming/pkg/httpstream"
)

// Container is one of a running pod.
type Container struct {
	Config               *rest.Config
	Namespace, Pod, Name string
}

// Run returns when the command or ctx ends. in may be nil. Like kubectl it tries WebSockets, which pass more proxies, and then SPDY.
func (c Container) Run(ctx context.Context, command []string, in io.Reader, out io.Writer) error {
	client, err := corev1client.NewForConfig(c.Config)
	if err != nil {
		return err
	}
	options := &corev1.PodExecOptions{Container: c.Name, Command: command, Stdin: in != nil, Stdout: true, Stderr: true}
	url := client.RESTClient().Post().Namespace(c.Namespace).Resource("pods").Name(c.Pod).
		SubResource("exec").VersionedParams(options, scheme.ParameterCodec).URL()
	webSocket, err := remotecommand.NewWebSocketExecutor(c.Config, http.MethodGet, url.String())
	if err != nil {
		return err
	}
	spdy, err := remotecommand.NewSPDYExecutor(c.Config, http.MethodPost, url)
	if err != nil {
		return err
	}
	executor, err := remotecommand.NewFallbackExecutor(webSocket, spdy, func(err error) bool {
		return httpstream.IsUpgradeFailure(err) || httpstream.IsHTTPSProxyError(err)
	})
	if err != nil {
		return err
	}
	var said bytes.Buffer
	err = executor.StreamWithContext(ctx, remotecommand.StreamOptions{Stdin: in, Stdout: out, Stderr: &said})
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("exec in %s: %w %s", c.Pod, err, bytes.TrimSpace(said.Bytes()))
	}
	return err
}
