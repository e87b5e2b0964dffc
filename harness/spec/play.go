package spec

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"runtime"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Play is one run of a spec's body. A step returns once it is done, and does not return if the play cannot go on.
type Play struct {
	spec   Spec
	player scenario.Player
	record *replay.Recorder
	// steps are those taken so far.
	steps []fields
	// addresses are those of the nodes that are known to be spelt right.
	addresses map[string]bool
	// polling is set while Eventually asks its condition.
	polling bool
	// unjudged has the place of each call of Expect that has not yet been given a matcher.
	unjudged map[*Actual]string
	// ended is set once the body has returned or has been stopped, and err is why the play cannot go on.
	ended bool
	err   error
}

// run gives the body a goroutine only so that it can be stopped midway. It waits meanwhile, so the play stays in sequence.
func (s Spec) run(player scenario.Player, record *replay.Recorder) error {
	p := &Play{spec: s, player: player, record: record, addresses: map[string]bool{}, unjudged: map[*Actual]string{}}
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if cause := recover(); cause != nil {
				p.err = slip(here(), "it panicked: %v", cause)
			} else if !p.ended {
				p.err = slip(here(), "its goroutine was ended, as by t.Fatal or t.Skip")
			}
		}()
		s.body(p)
		p.ended = true
		for _, place := range p.unjudged {
			p.err = slip(place, "Expect is not followed by To or NotTo")
		}
	}()
	<-done
	return p.err
}

// By tells the timeline what the next steps are for.
func (p *Play) By(text string) {
	p.record.Add(history.Event{Action: &history.Action{Verb: "by", Text: "by " + text}})
}

// stop ends the body. With no error, the history so far decides.
func (p *Play) stop(err error) {
	p.ended, p.err = true, cmp.Or(p.err, err)
	runtime.Goexit()
}

func (p *Play) must(err error) {
	if err != nil {
		p.stop(err)
	}
}

// mustBeRight ends the body for a slip of its own.
func (p *Play) mustBeRight(err error) {
	if err != nil {
		p.stop(slip(here(), "%v", err))
	}
}

// slip is an error that spoils the play, and so never counts against the engine.
func slip(place, format string, args ...any) error {
	return fmt.Errorf("the spec is at fault, at %s: %s", place, fmt.Sprintf(format, args...))
}

// here is the place in the spec's own code.
func here() string {
	frame := caller()
	return fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line)
}

// caller is the innermost call from outside this package and the libraries that lie between it and a spec.
func caller() runtime.Frame {
	counters := make([]uintptr, 64)
	frames := runtime.CallersFrames(counters[:runtime.Callers(1, counters)])
	for {
		frame, more := frames.Next()
		isOurs := strings.HasPrefix(frame.Function, reflect.TypeFor[Play]().PkgPath()+".")
		isLibrary := strings.HasPrefix(frame.Function, "runtime.") || strings.HasPrefix(frame.Function, "testing.") ||
			strings.HasPrefix(frame.Function, "github.com/onsi/")
		if !isOurs && !isLibrary || !more {
			return frame
		}
	}
}
