package run

import (
	"context"
	"errors"
	"io"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/schedule"
)

// Session is an engine on a cluster, for a command that plays scenarios of its own making and writes no report.
type Session struct{ harness *harness }

// Open starts the cluster and the engine, and tells news how that goes. Close the session when done.
func Open(ctx context.Context, options Options, news io.Writer) (*Session, error) {
	options.Out = ""
	h, _, err := prepare(ctx, options, &progress{out: news})
	if err != nil {
		return nil, err
	}
	session := &Session{h}
	if h.scheduler, err = h.startEngine(nil); err != nil {
		session.Close()
		return nil, errors.New(h.progress.secrets.Replace(err.Error()))
	}
	return session, nil
}

// Engine is the target's name and version.
func (s *Session) Engine() (name, version string) {
	return s.harness.site.target.Name, s.harness.site.target.Version
}

// Play plays a scenario as a run would.
func (s *Session) Play(each *scenario.Scenario) (*schedule.Result, error) {
	var result *schedule.Result
	if err := s.harness.scheduler.Run(s.harness.ctx, []*scenario.Scenario{each}, func(done *schedule.Result) { result = done }); err != nil {
		return nil, err
	}
	return result, context.Cause(s.harness.ctx)
}

// Command is a command line that runs the scenario with an id, from a file, where this session does.
func (s *Session) Command(file, id string) string {
	options := s.harness.site.options
	options.Fixtures = file
	return options.rerunCommand(s.harness.site.description.Type, id)
}

// Close stops the engine, and removes a cluster that Open made.
func (s *Session) Close() {
	s.harness.abort(errOver)
	s.harness.site.close()
}
