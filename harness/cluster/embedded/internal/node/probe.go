//go:build linux

package node

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"strconv"
	"strings"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/container"
)

// startProbes keeps a container's Started and Ready up to date, and stops it if it is not alive.
func (w *worker) startProbes(ctx context.Context, c *podContainer, r *run) {
	p := prober{spec: &c.spec, run: r, ip: w.ip}
	grace := w.grace()
	update := func(change func()) {
		w.post(func() {
			if c.latest.Load() == r && c.running() {
				change()
			}
		})
	}
	stop := func() {
		r.terminate()
		if sleep(ctx, grace) {
			r.process.Signal(syscall.SIGKILL)
		}
	}
	started := func() {
		c.status.Started = ptr.To(true)
		c.status.Ready = c.role != roleInit && c.spec.ReadinessProbe == nil
		p.watch(ctx, c.spec.ReadinessProbe, func(ok bool) bool {
			update(func() { c.status.Ready = ok })
			return true
		})
		p.watch(ctx, c.spec.LivenessProbe, func(ok bool) bool {
			if !ok {
				stop()
			}
			return ok
		})
	}
	if c.spec.StartupProbe == nil {
		started()
	}
	p.watch(ctx, c.spec.StartupProbe, func(ok bool) bool {
		if ok {
			update(started)
		} else {
			stop()
		}
		return false
	})
}

// prober probes one run of a container.
type prober struct {
	spec *corev1.Container
	run  *run
	ip   string
}

// watch runs a probe, if there is one, in the background. It calls verdict each
// time a threshold is reached, for as long as that returns true.
func (p prober) watch(ctx context.Context, probe *corev1.Probe, verdict func(ok bool) bool) {
	if probe == nil {
		return
	}
	go func() {
		var last bool
		var streak int32
		for wait := time.Until(p.run.startedAt.Add(seconds(probe.InitialDelaySeconds))); sleep(ctx, wait); wait = seconds(probe.PeriodSeconds) {
			if ok := p.try(ctx, probe); ok != last {
				last, streak = ok, 0
			}
			streak++
			reached := last && streak == probe.SuccessThreshold || !last && streak == probe.FailureThreshold
			if reached && !verdict(last) {
				return
			}
		}
	}()
}

func (p prober) try(ctx context.Context, probe *corev1.Probe) bool {
	ctx, cancel := context.WithTimeout(ctx, seconds(probe.TimeoutSeconds))
	defer cancel()
	switch {
	case probe.Exec != nil:
		code, err := p.run.process.Exec(ctx, probe.Exec.Command, container.Streams{})
		return err == nil && code == 0
	case probe.HTTPGet != nil:
		return p.get(ctx, probe.HTTPGet)
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", p.address(probe.TCPSocket.Port))
	return err == nil && conn.Close() == nil
}

func (p prober) get(ctx context.Context, action *corev1.HTTPGetAction) bool {
	url := strings.ToLower(string(action.Scheme)) + "://" + p.address(action.Port) + "/" + strings.TrimPrefix(action.Path, "/")
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return false
	}
	for _, header := range action.HTTPHeaders {
		request.Header.Add(header.Name, header.Value)
	}
	// A kubelet does not verify a probe's certificate either.
	transport := http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return false
	}
	_ = response.Body.Close()
	return response.StatusCode >= http.StatusOK && response.StatusCode < http.StatusBadRequest
}

// address is always the pod's own: a probe's host field would lead off the node.
func (p prober) address(port intstr.IntOrString) string {
	number := port.IntValue()
	for _, named := range p.spec.Ports {
		if port.Type == intstr.String && named.Name == port.StrVal {
			number = int(named.ContainerPort)
		}
	}
	return net.JoinHostPort(p.ip, strconv.Itoa(number))
}

func seconds(n int32) time.Duration { return time.Duration(n) * time.Second }

// sleep reports whether ctx outlasted the duration.
func sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
