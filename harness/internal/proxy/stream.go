package proxy

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

// stream is one watch. Events leave its queue in the order in which they came, or not at all. All of it is under the proxy's lock.
type stream struct {
	resource string
	queue    []event
	// end is how the API server ended the watch, and broken how a fault did.
	end    error
	broken scenario.WatchEffect
}

type event struct {
	text    []byte
	version string
	arrived time.Time
	// listed marks a part of the list that a watch may start with. No fault keeps a list back, or a controller could never start.
	listed bool
}

// intercepted is the body of a watch as the client gets it.
type intercepted struct {
	proxy  *Proxy
	stream *stream
	source io.Closer
	unread bytes.Buffer
	// last is returned once unread is empty.
	last error
}

func (p *Proxy) intercept(resource string, startsWithList bool, source io.ReadCloser) io.ReadCloser {
	body := &intercepted{proxy: p, stream: &stream{resource: resource}, source: source}
	p.change(func() { p.streams = append(p.streams, body.stream) })
	go p.receive(body.stream, startsWithList, json.NewDecoder(source))
	return body
}

func (p *Proxy) receive(s *stream, listing bool, source *json.Decoder) {
	for {
		var text json.RawMessage
		if err := source.Decode(&text); err != nil {
			p.change(func() { s.end = err })
			return
		}
		var head struct {
			Object metav1.PartialObjectMetadata `json:"object"`
		}
		_ = json.Unmarshal(text, &head) // An error event has no version, and waits for the lift.
		p.change(func() {
			s.queue = append(s.queue, event{append(text, '\n'), head.Object.ResourceVersion, time.Now(), listing})
			if fault := p.faultOn(s); fault != nil && !listing && !fault.fired && bytes.Contains(text, []byte(fault.Token)) {
				fault.fired = true
				fault.report(history.FaultFired, "a change of "+head.Object.Name+" is kept back")
			}
		})
		listing = listing && head.Object.Annotations[metav1.InitialEventsAnnotationKey] != "true"
	}
}

func (b *intercepted) Read(into []byte) (int, error) {
	for b.unread.Len() == 0 && b.last == nil {
		if wait, changed := b.advance(); wait > 0 {
			select {
			case <-changed:
			case <-time.After(wait):
			}
		}
	}
	if b.unread.Len() == 0 {
		return 0, b.last
	}
	return b.unread.Read(into)
}

// advance takes what the client may have now, or says how long to wait for it.
func (b *intercepted) advance() (time.Duration, <-chan struct{}) {
	b.proxy.mutex.Lock()
	defer b.proxy.mutex.Unlock()
	switch s := b.stream; {
	case s.broken == scenario.Expire:
		b.unread.Write(expiry())
		b.last = io.EOF
	case s.broken == scenario.Cut:
		b.last = errors.New("the watch is cut")
	case s.end != nil && (len(s.queue) == 0 || !errors.Is(s.end, io.EOF)):
		b.last = s.end
	case len(s.queue) == 0:
		return time.Hour, b.proxy.changed
	default:
		if wait := b.proxy.faultOn(s).wait(s.queue[0]); wait > 0 {
			return wait, b.proxy.changed
		}
		b.unread.Write(s.queue[0].text)
		s.queue = s.queue[1:]
	}
	return 0, nil
}

func (b *intercepted) Close() error {
	b.proxy.change(func() {
		b.proxy.streams = slices.DeleteFunc(b.proxy.streams, func(s *stream) bool { return s == b.stream })
	})
	return b.source.Close()
}

// expiry is the event by which the API server says that it no longer has the changes that a watch needs.
func expiry() []byte {
	status, _ := json.Marshal(statusOf(apierrors.NewResourceExpired("too old resource version")))
	text, _ := json.Marshal(metav1.WatchEvent{Type: string(watch.Error), Object: runtime.RawExtension{Raw: status}})
	return append(text, '\n')
}
