package run

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
)

// JobOfSuite is the command of a Job that plays scenarios.
const JobOfSuite = "run"

const orderFile, fixturesFolder = "order.json", "fixtures"

// order is what the shards of a Job play, and what their reports say of the machine that started it.
type order struct {
	LabelFilter string
	Focus       []string
	Timeout     time.Duration
	// Command is the start of the line that runs a scenario again.
	Command string
	// Head is the run's report before any scenario, and Evidence what goes with it.
	Head     *reports.Report
	Evidence reports.Evidence
	// Played is what that machine has played itself, and the shards leave out.
	Played part
}

// part is some of a run's results.
type part struct {
	Scenarios []reports.Scenario
	Crashes   []results.Crash
	Evidence  reports.Evidence
}

func (p part) addTo(report *reports.Report, evidence reports.Evidence) {
	report.Scenarios, report.Crashes = append(report.Scenarios, p.Scenarios...), append(report.Crashes, p.Crashes...)
	slices.SortFunc(report.Scenarios, func(a, b reports.Scenario) int { return cmp.Compare(a.ID, b.ID) })
	maps.Copy(evidence, p.Evidence)
	report.Conclude()
}

// ReadOrder decodes the file that OrderFiles made, from a folder.
func ReadOrder[T any](dir string) (order T, err error) {
	text, err := os.ReadFile(filepath.Join(dir, orderFile))
	if err == nil {
		err = json.Unmarshal(text, &order)
	}
	return order, err
}

// OrderFiles makes a Job's work from a value that both its shards and its collector read.
func OrderFiles[T any](command string, order T) (harness.JobWork, error) {
	text, err := json.Marshal(order)
	return harness.JobWork{Command: command, Input: map[string][]byte{orderFile: text}, Head: map[string][]byte{orderFile: text}}, err
}

// SuiteAsJob is Suite inside the cluster. This machine readies the engine, proves it and plays what no pod can. Then it only looks on.
func SuiteAsJob(ctx context.Context, options Options, out io.Writer) error {
	place, err := startSuite(ctx, options, out)
	if place == nil {
		return err
	}
	return AttachAt(ctx, *place, func(job *harness.Job) error { return AttachSuite(ctx, job, options.Out, options.Earlier, out) })
}

// startSuite returns no place if the run is over, and then its error is that of Suite.
func startSuite(ctx context.Context, options Options, out io.Writer) (*harness.JobPlace, error) {
	r, err := Prepare(ctx, options, out)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	own := slices.DeleteFunc(slices.Clone(r.Scenarios), options.Harness.JobCanPlay)
	options.Job.Shards = min(options.Job.Shards, len(r.Scenarios)-len(own))
	if r.startDriver(r.Scenarios) != nil {
		return nil, r.Finish(Ending{})
	}
	if len(own) > 0 {
		r.progress.say("no pod can cause a node fault, so this command plays those scenarios before it starts the Job")
		r.play(own)
		r.playing.Wait()
	}
	if options.Job.Shards > 0 && r.driver.Err() == nil {
		if err = r.handOver(options); err == nil {
			return new(r.driver.JobPlace()), nil
		}
		r.report.Aborted = err.Error()
	}
	return nil, r.Finish(Ending{PrintFailures: true})
}

// playedSoFar is the part of the run that this machine has played.
func (r *Run) playedSoFar() (played part, err error) {
	if r.started {
		played.Evidence, err = r.gatherEvidence()
		played.Scenarios, played.Crashes = r.report.Scenarios, r.driver.Engine().Crashes
	}
	return played, err
}

func (r *Run) handOver(options Options) error {
	played, err := r.playedSoFar()
	if err != nil {
		return err
	}
	place, head := r.driver.JobPlace(), *r.report
	head.RunID, head.Scenarios = cmp.Or(head.RunID, place.ID), []reports.Scenario{}
	head.Cluster.KubernetesVersion, head.Settings.Fixtures = r.driver.Cluster().KubernetesVersion, r.driver.Hide(head.Settings.Fixtures)
	o := order{
		LabelFilter: options.LabelFilter, Focus: options.Focus, Timeout: options.Timeout, Command: options.command(thisProgram()),
		Head: &head, Evidence: reports.Evidence{}, Played: played,
	}
	r.recordBuild(&head, o.Evidence)
	work, err := OrderFiles(JobOfSuite, o)
	if err != nil {
		return err
	}
	if options.Fixtures != "" {
		for _, s := range r.suite {
			work.Input[path.Join(fixturesFolder, s.ID+".yaml")] = s.Source
		}
	}
	// Until the real one comes, a nightly job must not find last night's report.
	if err := r.out.save(o.standIn("", "its Job has not been collected: `wfconform attach "+place.ID+"` does that"), o.Evidence); err != nil {
		return err
	}
	return options.HandOver(r.ctx, r.driver, work, r.progress.say)
}

// addBuild is recordBuild for a shard. It adds what it has seen in the pods of an engine that was installed already.
func (o order) addBuild(report *reports.Report, seen results.Tested, evidence reports.Evidence) {
	maps.Copy(evidence, o.Evidence)
	if report.Cluster.Type == string(harness.Existing) {
		report.Tested.Add(seen)
	}
}

// standIn is the report of a shard that has given none, or with no shard that of the run.
func (o order) standIn(shard, why string) *reports.Report {
	report := *o.Head
	report.Settings.Shard, report.Aborted = shard, why
	keepUsedPaths(&report)
	report.Conclude()
	return &report
}

// PlayShard is the work of one pod of a Job. Its error means that there is no report.
func PlayShard(ctx context.Context, options Options, shard harness.Shard, out io.Writer) error {
	o, err := ReadOrder[order](shard.Input)
	if err != nil {
		return err
	}
	options.Harness, options.Out, options.Shard = shard.Options, shard.Output, fmt.Sprintf("%d/%d", shard.Number, shard.Count)
	options.LabelFilter, options.Focus, options.Timeout = o.LabelFilter, o.Focus, o.Timeout
	for _, s := range o.Played.Scenarios {
		options.leftOut = append(options.leftOut, s.ID)
	}
	if o.Head.Settings.Fixtures != "" {
		options.Fixtures = filepath.Join(shard.Input, fixturesFolder)
	}
	r, err := Prepare(ctx, options, out)
	if err != nil {
		return err
	}
	defer r.Close()
	r.report, r.Rerun, r.order = o.Head, func(id string) string { return withFocus(o.Command, id) }, &o
	r.report.Settings.Shard, r.report.StartedAt = options.Shard, r.began
	// The summary comes once, of the merged report.
	r.out.terminal = io.Discard
	if err := r.Start(r.Scenarios); err != nil {
		// The engine has run the canary before, so another pod may fare better.
		return err
	}
	r.playing.Wait()
	if err := r.Finish(Ending{}); errors.Is(err, errUnsaved) {
		return err
	}
	return nil
}

// AttachSuite is Attach for a Job of JobOfSuite.
func AttachSuite(ctx context.Context, job *harness.Job, dir string, earlier Earlier, out io.Writer) error {
	output, err := ClaimOutput(dir, out)
	if err != nil {
		return err
	}
	defer output.Release()
	return Attach(ctx, job, dir, out, func(head string, shards []harness.ShardResult) (bool, error) {
		report, evidence, err := mergeShards(head, shards)
		if err != nil {
			return false, fmt.Errorf("merge the shards: %w", err)
		}
		if err := earlier.Mark(report, out); err != nil {
			return false, err
		}
		err = output.Conclude(report, evidence, true)
		return !errors.Is(err, errUnsaved), err
	})
}

func mergeShards(head string, shards []harness.ShardResult) (*reports.Report, reports.Evidence, error) {
	o, err := ReadOrder[order](head)
	if err != nil {
		return nil, nil, err
	}
	var dirs []string
	for i, shard := range shards {
		// The verdicts of the others are worth having.
		if shard.Dir == "" {
			shard.Dir = filepath.Join(head, fmt.Sprint("stand-in-", i))
			if err := o.standIn(fmt.Sprintf("%d/%d", i+1, len(shards)), shard.Failure).Write(shard.Dir, o.Evidence); err != nil {
				return nil, nil, err
			}
		}
		dirs = append(dirs, filepath.Join(shard.Dir, reports.JSONFile))
	}
	saved, err := archive.OpenAll(dirs...)
	if err != nil {
		return nil, nil, err
	}
	report, evidence, err := archive.Merge(saved)
	if err == nil {
		o.Played.addTo(report, evidence)
	}
	return report, evidence, err
}
