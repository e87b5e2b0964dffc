package check

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/explore/oracle"
)

// Trial is the route as the explorer plays it.
func (r *Route) Trial(ctx context.Context) (*oracle.Given, error) {
	if r.isSchedule {
		return nil, errors.New("a schedule is not played on an engine")
	}
	p := take(ctx, r.bundle, r.Path)
	if p.err != nil {
		return nil, p.err
	}
	trial, err := oracle.Give(ctx, p.scenario())
	if err != nil {
		return nil, err
	}
	// Two engines would agree on a trial that had left its route, and so hide that nobody played that.
	if wf := trial.State.Workflow(cmp.Or(p.alias, history.MainWorkflow)); wf == nil || wf.Phase.Unsuccessful() != p.lastPhase.Unsuccessful() {
		return nil, errors.New("its stand-ins do not take that path on a cluster")
	}
	return trial, nil
}

// Scenario is one that takes the hit's route, and expects what the reference engine does.
func (r *Result) Scenario(ctx context.Context, hit *Hit) (*scenario.Scenario, error) {
	trial, err := hit.Route.Trial(ctx)
	if err != nil {
		return nil, err
	} else if !slices.ContainsFunc(trial.Decisions, hit.Matches) {
		return nil, errors.New("it needs what a scenario's stand-ins leave out, such as a request or a TTL")
	}
	compile := func(withNodes bool) (*scenario.Scenario, error) {
		s := trial.Expecting(withNodes)
		r.Describe(s, hit.Route, hit.ID()[strings.IndexByte(hit.ID(), '/')+1:])
		s.Rules = []string{hit.Rule.ID}
		return scenario.Compile(s)
	}
	if s, err := compile(true); err == nil {
		return s, nil
	}
	// The notation cannot spell every name that a loop's item gives a node.
	return compile(false)
}

var notInID = regexp.MustCompile(`[^a-z0-9]+`)

// Describe gives the scenario of a route a title, and an id that no other route or workflow has.
func (r *Result) Describe(s *scenario.Scenario, route *Route, subject string) {
	const longestName = 40
	name := strings.Trim(notInID.ReplaceAllString(strings.ToLower(r.Name), "-"), "-")
	digest := format.ShortDigest(format.Digest([]byte(r.Position.String()), []byte(route.String())))[:6]
	s.ID = strings.TrimPrefix(name[:min(len(name), longestName)]+"-"+subject+"-"+digest, "-")
	s.Title = format.OneLine(r.Kind + " " + r.Name + " does as it should when " + route.String())
	s.Description = "Written by `wfconform check`. Stand-ins run in place of the workflow's programs."
}

// DroppedFields finds, in the workflow and its templates, those that only the lines before 4.0 have.
func (r *Result) DroppedFields() (found format.Problems) {
	for _, used := range r.Uses {
		if used.manifest != nil {
			found = append(found, schema.Outdated(used.document)...)
		}
	}
	return found
}
