package faults

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/endpoints/request"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

const jsonType = "application/json"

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
	candidates = slices.DeleteFunc(candidates, func(f *writeFault) bool { return !f.Matches(sent) })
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
	case scenario.HoldWrite:
		fire()
		fault.awaitLift(r)
	case scenario.Conflict:
		// The server then gives the 409 itself, and the watch event that a client may count on.
		if p.upstream.touch(r.Context(), strings.TrimSuffix(r.URL.Path, "/"+sent.Subresource)) == nil {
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
			fault.awaitLift(r)
		case scenario.DropReply:
			dropConnection()
		case scenario.TimeOut:
			answer(w, apierrors.NewTimeoutError("request did not complete within requested timeout - context deadline exceeded", 0))
			return
		}
	}
	maps.Copy(w.Header(), reply.Header())
	w.WriteHeader(reply.Code)
	_, _ = w.Write(reply.Body.Bytes())
}

// awaitLift drops the request if its sender gives up, or is killed, first.
func (f *writeFault) awaitLift(r *http.Request) {
	select {
	case <-f.lifted:
	case <-r.Context().Done():
	}
	if r.Context().Err() != nil {
		dropConnection()
	}
}

// refusalOf words a refusal as the API server does, since engines go by the text. It is nil for any other effect.
func refusalOf(effect scenario.WriteEffect, sent *write) *apierrors.StatusError {
	switch {
	case effect == scenario.OverQuota:
		return apierrors.NewForbidden(schema.GroupResource{Group: sent.APIGroup, Resource: sent.Resource}, sent.Name,
			fmt.Errorf("exceeded quota: wfconform, requested: %[1]s=1, used: %[1]s=0, limited: %[1]s=0", sent.Resource))
	case effect == scenario.Conflict && sent.verb == scenario.Create:
		// A create can conflict only in admission, over the quota's count.
		return apierrors.NewConflict(schema.GroupResource{Resource: "resourcequotas"}, "wfconform",
			errors.New("the object has been modified; please apply your changes to the latest version and try again"))
	case effect == scenario.Throttle:
		return apierrors.NewTooManyRequests("Too many requests, please try again later.", 1)
	case effect == scenario.ServerError:
		return &apierrors.StatusError{ErrStatus: metav1.Status{
			Status: metav1.StatusFailure, Code: http.StatusInternalServerError, Message: "etcdserver: request timed out",
		}}
	}
	return nil
}

func statusOf(failure *apierrors.StatusError) metav1.Status {
	status := failure.Status()
	status.APIVersion, status.Kind = "v1", "Status"
	return status
}

func answer(w http.ResponseWriter, failure *apierrors.StatusError) {
	if details := failure.ErrStatus.Details; details != nil && details.RetryAfterSeconds > 0 {
		w.Header().Set("Retry-After", fmt.Sprint(details.RetryAfterSeconds))
	}
	w.Header().Set("Content-Type", jsonType)
	w.WriteHeader(int(failure.ErrStatus.Code))
	_ = json.NewEncoder(w).Encode(statusOf(failure))
}
