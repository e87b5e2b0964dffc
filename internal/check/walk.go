package check

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/internal/check/standin"
)

// workPerPath is what one of the paths that a walk is allowed may cost on average. A large workflow gets fewer.
const workPerPath = 1000

// walk takes the paths of one bundle, the shortest and the likeliest first.
type walk struct {
	bundle *standin.Bundle
	// first are the paths that may reach further steps, and later all others.
	first, later []Path
	// branches have one value or failure more than the plain path.
	branches []Path
	sites    map[string]bool
	// hasRun has each step that was met, and fired each hook, after the name of its step or "" for the workflow.
	hasRun map[origin]bool
	fired  map[[2]string]bool
	// failure is the first message of a workflow that has yet to succeed on any path.
	failure      string
	hasSucceeded bool
	gaps         []string
	// refusal says why the workflow does not run at all.
	refusal error
}

// walkAll shows visit each play, and returns what it could not walk. The error says that there was nothing to walk.
func walkAll(ctx context.Context, bundle *standin.Bundle, mostPaths int, visit func(*play)) (gaps []string, err error) {
	w := &walk{bundle: bundle, first: []Path{{}}, sites: map[string]bool{}, hasRun: map[origin]bool{}, fired: map[[2]string]bool{}}
	if bundle.Cron != nil {
		p := takeSchedule(ctx, bundle)
		visit(p)
		w.noteRefusal(p)
	}
	paired := false
	for taken, work := 0, 0; len(w.first)+len(w.later) > 0 && ctx.Err() == nil; taken++ {
		if taken >= mostPaths || work >= mostPaths*workPerPath {
			w.gap("%d or more paths were left unwalked (--max-paths raises the limit)", len(w.first)+len(w.later))
			break
		}
		queue := &w.first
		if len(w.first) == 0 {
			queue = &w.later
		}
		p := take(ctx, bundle, (*queue)[0])
		*queue, work = (*queue)[1:], work+p.work
		visit(p)
		if w.account(p); p.sequel.verb == "" && p.stray == "" {
			w.expand(p)
		}
		if len(w.first)+len(w.later) == 0 && !paired && w.unreached() != nil {
			paired, w.first = true, w.pairs()
		}
	}
	if steps := w.unreached(); steps != nil {
		w.gap("no path was found that runs %s", strings.Join(steps, ", "))
	}
	if !w.hasSucceeded {
		w.gap("%s", strings.TrimSuffix("no path ends in success, so later steps may not have been reached: "+w.failure, ": "))
	}
	return w.gaps, errors.Join(w.refusal, context.Cause(ctx))
}

func (w *walk) gap(format string, args ...any) {
	w.gaps = appendNew(w.gaps, fmt.Sprintf(format, args...))
}

func (w *walk) noteRefusal(p *play) {
	for _, d := range p.decisions {
		if (d.Kind == world.NoteInvalid || d.Kind == world.NoteUnsupported) && w.refusal == nil {
			w.refusal = errors.New(d.Text)
		}
	}
}

// account notes how far a play got.
func (w *walk) account(p *play) {
	for _, d := range p.decisions {
		switch node := strings.TrimSuffix(d.Node, nodeMark); d.Kind {
		case world.NoteUnsupported:
			w.gap("%s", d.Text)
		case "call", "skip":
			step := p.callees.originOf(node)
			w.hasRun[step] = w.hasRun[step] || d.Kind == "call"
		case "hook":
			if steps := append([]string{""}, stepsOf(node)...); len(steps) > 2 {
				w.fired[[2]string{steps[len(steps)-3], steps[len(steps)-1]}] = true
			}
		}
	}
	if w.hasSucceeded = w.hasSucceeded || p.phase == history.Succeeded; p.words == nil {
		w.failure = p.message
		if w.noteRefusal(p); p.phase == "" && len(p.decisions) == 0 {
			w.refusal = p.err
		}
	}
	limit, isLimit := errors.AsType[*world.LimitError](p.err)
	switch {
	case p.stray != "" && len(p.parameters)+len(p.outputs) == 0:
		w.gap("a made-up value may have caused an error, which was not followed: %s", p.stray)
	case isLimit && (limit.Limit != world.TimeLimit || p.words == nil):
		w.gap("a path was not walked to its end, but %v", p.err)
	case p.err != nil && !isLimit:
		w.gap("a path was not walked to its end: %v", p.err)
	case p.phase == "" && p.words == nil:
		w.gap("the workflow never ends when every step succeeds")
	}
}

// unreached lists the steps that were always skipped, and the hooks that never fired.
func (w *walk) unreached() (names []string) {
	ran := map[string]bool{"": true}
	for step, hasRun := range w.hasRun {
		if ran[step.step] = ran[step.step] || hasRun; !hasRun && !slices.Contains(w.bundle.Never, step.step) {
			names = appendNew(names, step.step)
		}
	}
	for step, hooks := range w.bundle.Hooks {
		for _, hook := range hooks {
			if ran[step] && !w.fired[[2]string{step, hook}] {
				names = appendNew(names, strings.TrimSuffix("the hook "+hook+" of "+step, " of "))
			}
		}
	}
	slices.Sort(names)
	return names
}

// pairs joins the branches two by two, for a step that needs both.
func (w *walk) pairs() (paths []Path) {
	const most = 100
	for i, a := range w.branches {
		for _, b := range w.branches[:i] {
			if len(paths) == most {
				return paths
			}
			paths = append(paths, b.then(a.words[0], func(p *Path) {
				maps.Copy(p.parameters, a.parameters)
				maps.Copy(p.outputs, a.outputs)
				p.fates = append(p.fates, a.fates...)
			}))
		}
	}
	return paths
}

func (w *walk) branch(path Path) {
	if w.first = append(w.first, path); len(path.words) == 1 {
		w.branches = append(w.branches, path)
	}
}

// isNew reports the first call with these words.
func (w *walk) isNew(words ...string) bool {
	key := strings.Join(words, "\n")
	defer func() { w.sites[key] = true }()
	return !w.sites[key]
}
