package proxy

import (
	"bytes"
	"context"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"

	"k8s.io/apiserver/pkg/endpoints/request"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

// WriteRule says which writes to disturb, and how.
type WriteRule struct {
	Matches Matches
	// Do is the effect. With none, the writes are only reported.
	Do scenario.WriteEffect
	// Skip lets the first writes pass. Times is how many are then touched, or 0 for all.
	Skip, Times int
}

type writeFault struct {
	Order
	WriteRule
	lifted chan struct{}
	// The rest is under the proxy's lock. Each of served is closed when a write that was touched is over.
	seen   int
	served []chan struct{}
	// late has the writes to apply at the lift.
	late []*http.Request
	// abandoned reports that the sender of a held write stopped waiting, and orphaned that it was killed.
	abandoned, orphaned bool
}

// DisturbWrites arms a write fault. Where several match a write, the oldest takes it.
func (p *Proxy) DisturbWrites(order Order, rule WriteRule) {
	p.change(func() {
		p.writeFaults = append(p.writeFaults, &writeFault{Order: order, WriteRule: rule, lifted: make(chan struct{})})
	})
}

func (p *Proxy) serveWrite(w http.ResponseWriter, r *http.Request, verb scenario.WriteVerb, info *request.RequestInfo) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		dropConnection()
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	sent, served := p.describe(r, verb, info, body), make(chan struct{})
	defer close(served)
	if fault := p.claim(sent, served); fault != nil {
		p.disturb(w, r, sent, fault)
	} else {
		p.relay.ServeHTTP(w, r)
	}
}

// claim finds the fault that takes a write, if any. Matching may ask the API server, so it is not done under the lock.
func (p *Proxy) claim(sent *write, served chan struct{}) *writeFault {
	p.mutex.Lock()
	candidates := slices.DeleteFunc(slices.Clone(p.writeFaults), (*writeFault).spent)
	p.mutex.Unlock()
	candidates = slices.DeleteFunc(candidates, func(f *writeFault) bool { return !f.Matches.include(sent) })
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, fault := range candidates {
		if !slices.Contains(p.writeFaults, fault) || fault.spent() {
			continue
		}
		if fault.seen++; fault.seen > fault.Skip {
			fault.served = append(fault.served, served)
			return fault
		}
	}
	return nil
}

func (f *writeFault) spent() bool { return f.Times > 0 && f.seen >= f.Skip+f.Times }

func (p *Proxy) disturb(w http.ResponseWriter, r *http.Request, sent *write, fault *writeFault) {
	fire := func() { fault.report(history.FaultFired, sent.String()) }
	if refusal := refusalOf(fault.Do, sent); refusal != nil {
		fire()
		answer(w, refusal)
		return
	}
	switch fault.Do {
	case scenario.Throttle:
		fire()
		throttle(w)
		return
	case scenario.HoldWrite:
		fire()
		p.awaitLift(r, fault)
	case scenario.ApplyLate:
		late := r.Clone(context.WithoutCancel(r.Context()))
		late.Body = io.NopCloser(bytes.NewReader(sent.body))
		p.change(func() { fault.late = append(fault.late, late) })
		fire()
		// The API server drops a request when it gives up on it, so this is the answer of something in between.
		http.Error(w, "upstream request timeout", http.StatusGatewayTimeout)
		return
	case scenario.Conflict:
		// The server then gives the 409 itself, and the watch event that a client may count on.
		if p.upstream.touch(r.Context(), sent.objectPath()) == nil {
			fire()
		}
	default:
		p.disturbReply(w, r, fault, fire)
		return
	}
	p.relay.ServeHTTP(w, r)
}

// disturbReply applies a write. One that the server refuses changes nothing, so it is passed on and not counted.
func (p *Proxy) disturbReply(w http.ResponseWriter, r *http.Request, fault *writeFault, fire func()) {
	reply := httptest.NewRecorder()
	p.relay.ServeHTTP(reply, r)
	if reply.Code >= http.StatusMultipleChoices {
		p.change(func() { fault.seen-- })
	} else {
		switch fire(); fault.Do {
		case scenario.HoldReply:
			p.awaitLift(r, fault)
		case scenario.DropReply:
			dropConnection()
		case scenario.TimeOut:
			answer(w, timedOut())
			return
		}
	}
	maps.Copy(w.Header(), reply.Header())
	w.WriteHeader(reply.Code)
	_, _ = w.Write(reply.Body.Bytes())
}
