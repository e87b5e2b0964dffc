package proxy

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/resourceversion"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

// watchFault is a hold or a delay. It acts on the watches that open later too.
type watchFault struct {
	Order
	scenario.WatchFault
	// upTo is the last resource version that a hold lets through, or "".
	upTo  string
	fired bool
}

// DisturbWatches arms a hold or a delay, or else ends the open watches of the resource.
func (p *Proxy) DisturbWatches(order Order, fault scenario.WatchFault) {
	p.change(func() {
		if fault.Lasts() {
			p.watchFaults = append(p.watchFaults, &watchFault{Order: order, WatchFault: fault})
			return
		}
		p.watchFaults = slices.DeleteFunc(p.watchFaults, func(f *watchFault) bool {
			if f.Of == fault.Of {
				f.report(history.FaultLifted, "")
			}
			return f.Of == fault.Of
		})
		for _, s := range p.streams {
			if s.resource == fault.Of {
				order.report(history.FaultFired, fmt.Sprintf("a watch of %s ends, with %d events undelivered", s.resource, len(s.queue)))
				s.broken = fault.Do
			}
		}
		order.report(history.FaultLifted, "")
	})
}

// Deliver lets a held watch have the events up to a resource version.
func (p *Proxy) Deliver(name, version string) {
	p.change(func() {
		for _, fault := range p.watchFaults {
			if fault.Name == name {
				fault.upTo = version
			}
		}
	})
}

func (p *Proxy) serveWatch(w http.ResponseWriter, r *http.Request, resource string) {
	r.Header.Set("Accept", onlyJSON(r.Header.Get("Accept")))
	r.Header.Del("Accept-Encoding")
	relay := *p.relay
	relay.FlushInterval = -1
	relay.ModifyResponse = func(response *http.Response) error {
		if response.StatusCode == http.StatusOK {
			response.Body = p.intercept(resource, r.URL.Query().Get("sendInitialEvents") == "true", response.Body)
		}
		return nil
	}
	relay.ServeHTTP(w, r)
}

// onlyJSON leaves the one encoding in which the proxy can tell events apart. Every client has it, as custom resources come in it.
func onlyJSON(accept string) string {
	kept := slices.DeleteFunc(strings.Split(accept, ","), func(kind string) bool { return !strings.HasPrefix(strings.TrimSpace(kind), jsonType) })
	return strings.Join(append(kept, jsonType), ",")
}

func (p *Proxy) faultOn(s *stream) *watchFault {
	if i := slices.IndexFunc(p.watchFaults, func(f *watchFault) bool { return f.Of == s.resource }); i >= 0 {
		return p.watchFaults[i]
	}
	return nil
}

// wait is how much longer the fault keeps an event back.
func (f *watchFault) wait(next event) time.Duration {
	const untilLifted = time.Hour
	if f == nil || next.listed {
		return 0
	}
	if f.Do == scenario.Delay {
		return time.Until(next.arrived.Add(time.Duration(f.By)))
	}
	if order, err := resourceversion.CompareResourceVersion(next.version, f.upTo); err == nil && order <= 0 {
		return 0
	}
	return untilLifted
}
