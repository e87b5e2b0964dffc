package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/internal/check/standin"
	"github.com/wfconform/wfconform/internal/defect"
)

// DefaultMostPaths is the default of [Options.MostPaths].
const DefaultMostPaths = 1000

// Options say what to look for.
type Options struct {
	Defects []defect.Defect
	// Parameters are set on each workflow that has them.
	Parameters map[string]string
	// MostPaths bounds the paths from one entrypoint.
	MostPaths int
}

// Result is what the paths of one workflow lead to.
type Result struct {
	*Subject
	// Err says why there is no answer.
	Err error
	// Routes are all paths that were walked, and Hits the defects on them.
	Routes []*Route
	Hits   []*Hit
	// Gaps say what was not walked, and Notes what stood in for what.
	Gaps, Notes []string
	// Parameters names the workflow's.
	Parameters []string
	// HasTasks says that it has an HTTP, resource or data template.
	HasTasks bool
	// Uses has the subject, and the templates that it refers to.
	Uses []*Subject
}

// Route is a path of a workflow.
type Route struct {
	Path
	bundle *standin.Bundle
	// IsNovel says that the engine decides something on it that it does on no earlier one.
	IsNovel bool
	// isSchedule says that it plays the ticks of a CronWorkflow, and not the workflow.
	isSchedule bool
}

// IsSchedule reports a route that no engine is asked to play, as it would take the schedule's time.
func (r *Route) IsSchedule() bool { return r.isSchedule }

// IsRace reports a route on which a real engine's outcome is luck, whatever the workflow.
func (r *Route) IsRace() bool {
	return slices.ContainsFunc(r.fates, func(f fate) bool { return f.kind == vanishes })
}

// Hit is a defect that a workflow can step on.
type Hit struct {
	defect.Defect
	// Route is the shortest that leads to it, and Places are the steps at which any does.
	Route  *Route
	Places []string
	// IsGeneral says that a workflow of one plain step has it too.
	IsGeneral bool
}

// Check walks each workflow of the input. Its only error is the end of ctx.
func (in *Input) Check(ctx context.Context, options Options) ([]*Result, error) {
	options.MostPaths = cmp.Or(options.MostPaths, DefaultMostPaths)
	plain := standin.Manifest(history.KindWorkflow, standin.Name, standin.Object{
		"entrypoint": "main", "templates": []any{standin.Object{"name": "main", "container": standin.Container()}},
	})
	general := in.check(ctx, &Subject{manifest: plain}, Options{Defects: options.Defects, MostPaths: DefaultMostPaths}).Hits
	results := make([]*Result, len(in.Subjects))
	var walking errgroup.Group
	walking.SetLimit(runtime.GOMAXPROCS(0))
	for i, subject := range in.Subjects {
		walking.Go(func() error {
			results[i] = in.check(ctx, subject, options)
			for _, hit := range results[i].Hits {
				hit.IsGeneral = slices.ContainsFunc(general, func(other *Hit) bool { return other.ID() == hit.ID() })
			}
			return context.Cause(ctx)
		})
	}
	return results, walking.Wait()
}

func (in *Input) check(ctx context.Context, subject *Subject, options Options) (r *Result) {
	r = &Result{Subject: subject, Err: subject.Err, Notes: subject.notes, Uses: []*Subject{subject}}
	if r.Err != nil {
		return r
	}
	// One odd file must not cost the others their answers.
	defer func() {
		if problem := recover(); problem != nil {
			r.Err = fmt.Errorf("wfconform failed on it: %v", problem)
		}
	}()
	find := func(kind, name string) standin.Object {
		found := in.find(subject, kind, name)
		if found == nil {
			return nil
		}
		if r.Uses = appendNew(r.Uses, found); len(in.named[[2]string{kind, name}]) > 1 {
			r.Notes = appendNew(r.Notes, fmt.Sprintf("several files have the %s %s, and that of %s is taken", kind, name, found.Position.File))
		}
		return found.manifest
	}
	var refusals []error
	entrypoints := standin.Entrypoints(subject.manifest)
	for _, entrypoint := range entrypoints {
		bundle, err := standin.Make(standin.Given{Subject: subject.manifest, Entrypoint: entrypoint, Parameters: options.Parameters, Find: find, Holders: in.holders})
		if err == nil {
			err = r.walk(ctx, bundle, entrypoint, options)
		}
		if err != nil {
			refusals, r.Gaps = append(refusals, err), appendNew(r.Gaps, fmt.Sprintf("the template %s does not run: %v", entrypoint, err))
		}
	}
	if len(refusals) == len(entrypoints) {
		r.Err, r.Gaps = refusals[0], nil
	}
	return r
}

func (r *Result) walk(ctx context.Context, bundle *standin.Bundle, entrypoint string, options Options) error {
	r.Parameters = slices.AppendSeq(r.Parameters, maps.Keys(bundle.Parameters))
	r.HasTasks = r.HasTasks || slices.ContainsFunc(bundle.Leaves, func(leaf *standin.Leaf) bool { return leaf.Task })
	matches := map[string][]defect.Defect{}
	gaps, err := walkAll(ctx, bundle, options.MostPaths, func(p *play) {
		route := &Route{Path: p.Path, bundle: bundle, isSchedule: p.isSchedule}
		if entrypoint != "" {
			route.words = append([]string{"it starts at the template " + entrypoint}, route.words...)
		}
		r.Routes = append(r.Routes, route)
		for _, d := range p.decisions {
			// What a real engine does after a pod has vanished is luck, so only the loss itself is a warning.
			if route.IsRace() && !slices.Contains(d.Facts, "pod-deleted") {
				continue
			}
			choice := choiceOf(d)
			if _, isKnown := matches[choice]; !isKnown {
				matches[choice] = slices.DeleteFunc(slices.Clone(options.Defects), func(known defect.Defect) bool { return !known.Matches(d) })
				route.IsNovel = true
			}
			for _, known := range matches[choice] {
				r.hit(known, route, p.placeOf(d))
			}
		}
	})
	for _, note := range bundle.Notes {
		r.Notes = appendNew(slices.Clip(r.Notes), note)
	}
	if err != nil {
		return errors.New(strings.Join(append([]string{err.Error()}, bundle.Gaps...), "; "))
	}
	for _, gap := range slices.Concat(bundle.Gaps, gaps) {
		r.Gaps = appendNew(r.Gaps, gap)
	}
	return nil
}

// choiceOf is all of a decision that a pattern can see.
func choiceOf(d world.Decision) string {
	words := []string{string(d.Kind), string(d.Type), string(d.Phase)}
	for _, fact := range d.Facts {
		words = append(words, string(fact))
	}
	return strings.Join(words, " ")
}

func (r *Result) hit(known defect.Defect, route *Route, place string) {
	i := slices.IndexFunc(r.Hits, func(hit *Hit) bool { return hit.ID() == known.ID() })
	if i < 0 {
		i, r.Hits = len(r.Hits), append(r.Hits, &Hit{Defect: known, Route: route})
	}
	hit := r.Hits[i]
	if len(route.words) < len(hit.Route.words) {
		hit.Route = route
	}
	if place != "" {
		hit.Places = appendNew(hit.Places, place)
	}
}

// placeOf is empty for the workflow as a whole, and for a later round of a recursion.
func (p *play) placeOf(d world.Decision) string {
	if node, hasNode := strings.CutSuffix(d.Node, nodeMark); hasNode && p.callees.depthOf(node) == 0 {
		return labelOf(node)
	}
	return ""
}
