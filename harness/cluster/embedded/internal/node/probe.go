//go:build linux

package node

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"strconv"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
	kubeprobe "k8s.io/kubernetes/pkg/probe"
	httpprobe "k8s.io/kubernetes/pkg/probe/http"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/container"
)

// startProbes keeps a container's Started and Ready up to date, and stops it if it is not alive.
func (w *worker) startProbes(ctx context.Context, c *podContainer, r *run) {
	p := prober{spec: &c.spec, run: r, ip: w.ip, network: w.network}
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
		c.status.Started = new(true)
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
	spec    *corev1.Container
	run     *run
	ip      string
	network *container.Network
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

// try always asks the pod's own address: a probe's host field would lead off the node.
func (p prober) try(ctx context.Context, probe *corev1.Probe) bool {
	ctx, cancel := context.WithTimeout(ctx, seconds(probe.TimeoutSeconds))
	defer cancel()
	switch {
	case probe.Exec != nil:
		code, err := p.run.process.Exec(ctx, probe.Exec.Command, container.Streams{})
		return err == nil && code == 0
	case probe.HTTPGet != nil:
		action := *probe.HTTPGet
		action.Host = ""
		request, err := httpprobe.NewRequestForHTTPGetAction(&action, p.spec, p.ip, "probe")
		if err != nil {
			return false
		}
		result, _, _ := httpprobe.DoHTTPProbe(request.WithContext(ctx), p.httpClient())
		return result != kubeprobe.Failure
	}
	port, err := kubeprobe.ResolveContainerPort(probe.TCPSocket.Port, p.spec)
	if err != nil {
		return false
	}
	conn, err := p.network.Dial(ctx, "tcp", net.JoinHostPort(p.ip, strconv.Itoa(port)))
	return err == nil && conn.Close() == nil
}

// httpClient is a kubelet's, inside the pod's network. Like that it checks no certificate.
func (p prober) httpClient() *http.Client {
	return &http.Client{
		Transport:     &http.Transport{DialContext: p.network.Dial, DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}},
		CheckRedirect: httpprobe.RedirectChecker(false),
	}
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
