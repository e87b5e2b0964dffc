package store

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Session is one play's share of the store. It is not safe for concurrent use.
type Session struct {
	plan   Plan
	report func(News)
	// asked counts the answers given, by path. keys are the whole keys that exist.
	asked  map[string]int
	keys   map[string]bool
	faults []*fault
}

type fault struct {
	scenario.StoreFault
	name    string
	touched int
	held    []func()
}

// NewSession tells report of all that happens.
func NewSession(plan Plan, report func(News)) *Session {
	return &Session{plan: plan, report: report, asked: map[string]int{}, keys: map[string]bool{}}
}

// Disturb puts a fault in force.
func (s *Session) Disturb(name string, order scenario.StoreFault) {
	s.faults = append(s.faults, &fault{StoreFault: order, name: name})
}

// Lift ends a fault, and lets what it held go on.
func (s *Session) Lift(name string) {
	if i := slices.IndexFunc(s.faults, func(f *fault) bool { return f.name == name }); i >= 0 {
		lifted := s.faults[i]
		s.faults = slices.Delete(s.faults, i, i+1)
		for _, release := range lifted.held {
			release()
		}
	}
}

// Close lifts every fault, and returns the whole keys of the objects that the play leaves.
func (s *Session) Close() []string {
	for len(s.faults) > 0 {
		s.Lift(s.faults[0].name)
	}
	return slices.Sorted(maps.Keys(s.keys))
}

// Admit records a request, whose key is whole. It calls proceed, now or when a hold is lifted, with the status of a refusal or with 0.
func (s *Session) Admit(request history.Request, proceed func(refusal int)) {
	if request.Verb != history.StoreHTTP {
		_, request.Key = s.split(request.Key)
	}
	s.report(News{Request: &request})
	for _, f := range s.faults {
		if f.Verb != request.Verb || !strings.Contains(request.Key, f.Key) || f.Times > 0 && f.touched >= f.Times {
			continue
		}
		f.touched++
		s.report(News{Fault: &history.Fault{Name: f.name, Change: history.FaultFired, Text: request.String()}})
		if f.Do == scenario.HoldRequest {
			f.held = append(f.held, func() { proceed(0) })
		} else {
			proceed(f.Refusal())
		}
		return
	}
	proceed(0)
}

func (s *Session) split(key string) (folder, rest string) {
	folder = Prefix(s.plan.Token) + "/"
	if rest, isBelow := strings.CutPrefix(key, folder); isBelow {
		return folder, rest
	}
	return "", key
}

// Wrote records an object, as [Describe] gave it, under its whole key.
func (s *Session) Wrote(key string, object history.Stored) {
	s.keys[key] = true
	object.Folder, object.Key = s.split(key)
	s.report(News{Stored: &object})
}

// Removed records a deletion, unless there was no such object.
func (s *Session) Removed(key string) {
	if s.keys[key] {
		delete(s.keys, key)
		folder, rest := s.split(key)
		s.report(News{Stored: &history.Stored{Folder: folder, Key: rest, Deleted: true}})
	}
}

// Reply is what the HTTP endpoint sends: the headers after the delay, and the body after the pause.
type Reply struct {
	Status       int
	Header       http.Header
	Body         []byte
	Delay, Pause time.Duration
}

// Answer gives the next reply to an admitted request for a path. A refusal uses up no answer.
func (s *Session) Answer(path string, refusal int) Reply {
	answers := s.plan.Answers[path]
	if refusal != 0 || len(answers) == 0 {
		status := cmp.Or(refusal, http.StatusNotFound)
		return Reply{Status: status, Body: []byte(http.StatusText(status))}
	}
	for earlier := s.asked[path]; len(answers) > 1 && earlier >= max(answers[0].Times, 1); answers = answers[1:] {
		earlier -= max(answers[0].Times, 1)
	}
	s.asked[path]++
	answer := answers[0]
	body, err := Pack(answer.Content)
	if err != nil {
		return Reply{Status: http.StatusInternalServerError, Body: []byte(err.Error())}
	}
	reply := Reply{Status: cmp.Or(answer.Status, http.StatusOK), Header: http.Header{}, Body: body}
	reply.Delay, reply.Pause = time.Duration(answer.Delay), time.Duration(answer.Pause)
	for name, value := range answer.Headers {
		reply.Header.Set(name, value)
	}
	return reply
}

// HTTPRequest is how a history shows a request to the HTTP endpoint. The path is that below the play's URL.
func HTTPRequest(method, path string, query, header map[string][]string, body []byte) history.Request {
	request := history.Request{Verb: history.StoreHTTP, Key: path, Method: method, Query: joined(query), Headers: joined(header)}
	if isText(body) {
		request.Text = string(body)
	}
	return request
}

func joined(values map[string][]string) map[string]string {
	texts := make(map[string]string, len(values))
	for name, list := range values {
		texts[name] = strings.Join(list, ",")
	}
	return texts
}
