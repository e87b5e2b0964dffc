package deploy

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/internal/proxy"
)

// stillborn is a controller that cannot be started, with its proxy.
type stillborn struct {
	Controller
	proxy.Control
}

func (stillborn) Start(context.Context) (<-chan error, error) { return nil, errors.New("no") }
func (stillborn) NextReader() <-chan struct{}                 { return nil }

func TestControllersComeUpInTurn(t *testing.T) {
	g := gomega.NewWithT(t)
	var failure error
	pool := &Pool{installer: &installer{}, vacant: []string{"a", "b", "c"}, turns: make(chan struct{}, 1)}
	pool.launch = func(context.Context, assignment) (proxied, proxy.Control, error) {
		return stillborn{}, stillborn{}, failure
	}
	open := func() (*Dedicated, error) {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		return pool.Open(ctx, nil, nil)
	}
	first, err := open()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(open()).Error().To(gomega.MatchError(context.DeadlineExceeded))
	g.Expect(first.Start(t.Context())).NotTo(gomega.Succeed())
	failure = errors.New("no proxy")
	g.Expect(open()).Error().To(gomega.MatchError(failure))
	g.Expect(pool.turns).To(gomega.BeEmpty())
}

// quiet is a controller that starts, and asks for its Workflows only if reading is closed.
type quiet struct {
	stillborn
	reading chan struct{}
}

func (quiet) Start(context.Context) (<-chan error, error) { return nil, nil }
func (q quiet) NextReader() <-chan struct{}               { return q.reading }
func (quiet) Stop()                                       {}

func TestAPoolGivesUpOnlyIfNoControllerEverCameUp(t *testing.T) {
	for _, firstComesUp := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			g, next := gomega.NewWithT(t), quiet{reading: make(chan struct{})}
			pool := &Pool{installer: &installer{}, vacant: []string{"a", "b", "c", "d"}}
			pool.launch = func(context.Context, assignment) (proxied, proxy.Control, error) { return next, next, nil }
			start := func() error {
				d, err := pool.Open(t.Context(), nil, nil)
				if err != nil {
					return err
				}
				defer d.Stop()
				return d.Start(t.Context())
			}
			if firstComesUp {
				close(next.reading)
				g.Expect(start()).To(gomega.Succeed())
			}
			next.reading = nil
			for range 2 {
				g.Expect(start()).To(gomega.MatchError(gomega.HavePrefix("the controller did not ask")))
			}
			g.Expect(errors.Is(start(), errNoneComesUp)).To(gomega.Equal(!firstComesUp))
		})
	}
}
