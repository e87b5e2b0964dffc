package deploy

import (
	"context"
	"errors"
	"testing"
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
