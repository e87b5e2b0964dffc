package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/check"
	"github.com/wfconform/wfconform/internal/explore"
	"github.com/wfconform/wfconform/internal/run"
)

// playAll starts both engines, and plays the rows' paths on them. A row that they did not get to says so.
func (r *request) playAll(ctx context.Context, sides sides, report *report, say func(string)) (err error) {
	report.Played = true
	defer func() {
		for _, w := range report.Workflows {
			if err != nil && w.Reason == "" && w.Plays < min(len(w.worthPlaying()), r.mostPlays) {
				w.Unwalked = append(w.Unwalked, "the plays on the engines were cut short")
			}
		}
	}()
	var engines []*explore.Engine
	for i, options := range []run.Options{r.Options, r.Second(r.against)} {
		options.Out = ""
		if err := options.ChooseCluster(ctx, say); err != nil {
			return err
		}
		engine := &explore.Engine{Driver: harness.New(options.Driver(sides[i].target, say)), Name: sides[i].name()}
		defer engine.Close()
		say("starting " + engine.Name)
		if err := engine.CheckClients(nil); err != nil {
			return err
		} else if err := engine.Start(ctx); err != nil {
			return err
		}
		engines = append(engines, engine)
	}
	return report.compare(ctx, engines[0], engines[1], r.mostPlays, filepath.Join(r.Out, "differences"), say)
}

// worthPlaying lists the plain path, those of the warnings, and each on which the engine decides something new.
func (w *row) worthPlaying() (routes []*check.Route) {
	all := slices.DeleteFunc(slices.Clone(w.result.Routes), (*check.Route).IsSchedule)
	if len(all) == 0 || w.Reason != "" {
		return nil
	}
	routes = all[:1:1]
	add := func(route *check.Route) {
		// Such a route says nothing of this workflow, and mostly ends in a hang that each engine would have to wait out.
		isLost := slices.ContainsFunc(w.Defects, func(each *warning) bool { return each.General && each.Change == keeps && each.hit.Route == route })
		if !slices.Contains(routes, route) && !route.IsSchedule() && !route.IsRace() && !isLost {
			routes = append(routes, route)
		}
	}
	for _, isShared := range []bool{false, true} {
		for _, each := range w.Defects {
			if each.hit != nil && !each.General && (each.Change == keeps) == isShared {
				add(each.hit.Route)
			}
		}
	}
	for _, route := range all {
		if route.IsNovel {
			add(route)
		}
	}
	return routes
}

func (r *report) compare(ctx context.Context, engine, against *explore.Engine, mostPlays int, folder string, say func(string)) error {
	// The pair lets fewer play at once. This bounds the trials that wait.
	const mostReady = 32
	pair := explore.NewPair(engine, against)
	playing, ctx := errgroup.WithContext(ctx)
	playing.SetLimit(mostReady)
	var mutex sync.Mutex
	for _, w := range r.Workflows {
		routes := w.worthPlaying()
		if left := len(routes) - mostPlays; left > 0 {
			routes, w.Unwalked = routes[:mostPlays], append(w.Unwalked, fmt.Sprintf("%d paths were not played on the engines (--max-plays raises the limit)", left))
		}
		if len(routes) > 0 && ctx.Err() == nil {
			say(fmt.Sprintf("playing %d paths of %s on both", len(routes), w.Name))
		}
		for _, route := range routes {
			playing.Go(func() error {
				found, err := w.play(ctx, pair, route, engine, folder)
				mutex.Lock()
				defer mutex.Unlock()
				switch {
				case errors.Is(err, explore.ErrUnplayed) && ctx.Err() == nil:
					w.Unwalked = append(w.Unwalked, fmt.Sprintf("when %s, %v", route, err))
				case err != nil:
					return err
				case found != nil:
					say(fmt.Sprintf("%s differs when %s: on %s, %s", w.Name, route, found.Engine, found.Got))
					w.Differences = append(w.Differences, found)
					fallthrough
				default:
					w.Plays++
				}
				return nil
			})
		}
	}
	err := playing.Wait()
	for _, w := range r.Workflows {
		slices.SortFunc(w.Differences, func(a, b *difference) int {
			return cmp.Or(cmp.Compare(a.Change, b.Change), cmp.Compare(a.order, b.order))
		})
	}
	return err
}

func (w *row) play(ctx context.Context, pair explore.Pair, route *check.Route, tested *explore.Engine, folder string) (*difference, error) {
	trial, err := route.Trial(ctx)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", explore.ErrUnplayed, err)
	}
	found, err := pair.Compare(ctx, trial, func(s *scenario.Scenario) { w.result.Describe(s, route, "differs") })
	if found == nil {
		return nil, err
	}
	d := &difference{
		Change: fixes, Engine: found.Engine.Name, Kind: string(found.Kind), Got: found.Got, Expected: found.Want, Path: route.String(), Failed: found.Failed, BothFail: found.IsShared,
	}
	if d.order = slices.Index(w.result.Routes, route); found.Engine == tested {
		d.Change = brings
	}
	d.Scenario, err = save(folder, found.Scenario)
	return d, err
}
