package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

// ErrRebuilt ends a watch whose own program has been replaced. The new one should take over.
var ErrRebuilt = errors.New("wfconform has been rebuilt")

var errEngineChanged = errors.New("the engine or the target changed during this try, so it does not count")

// watch plays scenarios as they are saved. It keeps the cluster and the engine for as long as the engine's files stay the same.
type watch struct {
	options  Options
	progress *progress
	// engineFiles are those of the target that loaded last, and engine is their stamp at the start of the last try.
	engineFiles []string
	engine      string
	// driver is nil if the next try must start one.
	driver *harness.Driver
	// played has the digest of each scenario as this engine last played it, and last the ids of the last try.
	played map[string]string
	last   []string
}

// Watch is Suite, again after each change to the scenarios or the engine, until ctx ends. Its error is that of the last try.
func Watch(ctx context.Context, options Options, out io.Writer) error {
	if options.Timeout != 0 || options.Shard != "" {
		return errors.New("--watch does not go with --timeout or --shard")
	}
	if info, err := os.Stat(options.Fixtures); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return errors.New("--watch needs a file or a folder as --fixtures, not a pipe")
	}
	self, _ := os.Executable() // If it is unknown, it is not watched.
	build, w := stampOf("", anyFile, self), &watch{options: options, progress: &progress{out: out}}
	defer w.dropDriver()
	for isFirst := true; ; isFirst = false {
		scenarios := stampOf(options.Out, isScenarioFile, options.Fixtures)
		r, err := w.prepare(ctx)
		if err != nil && isFirst {
			return err
		}
		engine := w.engineStamp()
		if err == nil {
			err = w.try(ctx, r)
			engine = w.engine
		}
		if ctx.Err() != nil {
			return err
		}
		if err != nil && !errors.As(err, new(Exit)) {
			w.progress.say("wfconform: " + err.Error())
			err = NoAnswer
		}
		w.progress.say(fmt.Sprintf("\nwatching %s; Ctrl-C ends", w.watched()))
		if !awaitChange(ctx, scenarios+engine+build, func() string {
			return stampOf(options.Out, isScenarioFile, options.Fixtures) + w.engineStamp() + stampOf("", anyFile, self)
		}) {
			return err
		}
		if now := stampOf("", anyFile, self); now != build && now != "" {
			return ErrRebuilt
		}
	}
}

func (w *watch) prepare(ctx context.Context) (*Run, error) {
	r, err := prepare(ctx, w.options, w.progress)
	if err == nil && slices.ContainsFunc(r.target.Files(), func(file string) bool { return isSameFile(file, w.options.Out) }) {
		r.Close()
		return nil, errors.New("--out is a folder of the engine's files, where --watch would take each report for a change: give another, which may lie inside it")
	}
	return r, err
}

func (w *watch) engineStamp() string { return stampOf(w.options.Out, anyFile, w.engineFiles...) }

func (w *watch) watched() string {
	if w.options.Fixtures == "" {
		return "the engine's files"
	}
	return w.options.Fixtures + " and the engine's files"
}

// try plays those of a run's scenarios that have changed, and closes the run.
func (w *watch) try(ctx context.Context, r *Run) error {
	defer r.Close()
	w.options.Harness.Cluster, w.engineFiles = harness.ClusterType(r.report.Cluster.Type), r.target.Files()
	if engine := w.engineStamp(); engine != w.engine || w.played == nil {
		if w.played != nil {
			w.progress.say("the engine or the target has changed, so all starts afresh")
		}
		w.dropDriver()
		w.engine, w.played = engine, map[string]string{}
	}
	w.narrow(r)
	if r.driverLife, r.isWarm = ctx, w.driver != nil && w.driver.Serves(r.Scenarios); r.isWarm {
		r.driver = w.driver
	} else {
		w.dropDriver()
		w.driver = r.driver
	}
	if r.Start(r.Scenarios) == nil {
		r.playing.Wait()
	}
	// The controller would be of one build, and its pods and clients of another.
	if w.engineStamp() != w.engine {
		r.abort(errEngineChanged)
	}
	err := r.Finish(Ending{PrintFailures: true})
	if r.report.Aborted != "" {
		clear(w.played)
	}
	// A crash would be told again with each later try.
	if r.report.Aborted != "" || len(r.report.Crashes) > 0 || mayMove(r.driver.Cluster().Installed, r.target) {
		w.dropDriver()
	}
	return err
}

// narrow keeps the scenarios that this engine has not played as they are now. If a save has changed none, the last try is repeated.
func (w *watch) narrow(r *Run) {
	chosen := slices.DeleteFunc(slices.Clone(r.Scenarios), func(s *scenario.Scenario) bool { return w.played[s.ID] == format.Digest(s.Source) })
	if len(chosen) == 0 {
		chosen = slices.DeleteFunc(slices.Clone(r.Scenarios), func(s *scenario.Scenario) bool { return !slices.Contains(w.last, s.ID) })
	}
	if len(chosen) > 0 && len(chosen) < len(r.Scenarios) {
		var only Options
		for _, s := range chosen {
			only.Focus = append(only.Focus, "^"+regexp.QuoteMeta(s.ID)+"$")
		}
		r.Scenarios, r.report.Settings.Focus = chosen, only.focus()
	}
	w.last = nil
	for _, s := range r.Scenarios {
		w.played[s.ID], w.last = format.Digest(s.Source), append(w.last, s.ID)
	}
}

// mayMove reports an engine that could be another with no change to any watched file, and so must be installed for each try.
// An image's name can be given to another build, and Kustomize may draw on any folder or address.
func mayMove(installed target.Installed, t *target.Target) bool {
	if chart := t.Start.Helm; t.Start.Kustomize != "" || chart != nil && !chart.IsLocal() && chart.Version == "" {
		return true
	}
	return slices.ContainsFunc(installed.Images, func(image target.InstalledImage) bool {
		isRelease := semver.IsValid(t.Version) && semver.Prerelease(t.Version) == "" && strings.HasSuffix(image.Name, ":"+t.Version)
		return !isRelease && !strings.Contains(image.Name, "@")
	})
}

func (w *watch) dropDriver() {
	if w.driver != nil {
		w.driver.Close()
		w.driver = nil
	}
}
