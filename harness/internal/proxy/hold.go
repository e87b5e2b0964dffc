package proxy

import (
	"context"
	"errors"
	"net/http"
)

// awaitLift drops the request if its sender gives up, or is killed, first.
func (p *Proxy) awaitLift(r *http.Request, fault *writeFault) {
	select {
	case <-fault.lifted:
	case <-r.Context().Done():
	}
	if r.Context().Err() != nil {
		p.change(func() { fault.abandoned = true })
		dropConnection()
	}
}

// SenderKilled tells the proxy that the writes which it holds are meant to be lost.
func (p *Proxy) SenderKilled() {
	p.change(func() {
		for _, fault := range p.writeFaults {
			fault.orphaned = true
		}
	})
}

// release lets go on what a fault has kept back. The fault must be out of the proxy's list, so that it takes no more.
func (p *Proxy) release(ctx context.Context, fault *writeFault) error {
	close(fault.lifted)
	for _, served := range fault.served {
		select {
		case <-served:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	for _, late := range fault.late {
		late.RequestURI, late.Host, late.URL.Scheme, late.URL.Host = "", "", p.upstream.url.Scheme, p.upstream.url.Host
		late.URL.Path = p.upstream.url.Path + late.URL.Path
		response, err := p.upstream.RoundTrip(late.WithContext(ctx))
		if err != nil {
			return err
		}
		_ = response.Body.Close() // Nobody is left to hear whether it was applied.
	}
	if fault.abandoned && !fault.orphaned {
		return errors.New("the engine had stopped waiting for the held write, so the race was not run")
	}
	return nil
}
