package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/internal/explore"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/reports/exploration"
	"github.com/wfconform/wfconform/reports/terminal"
)

// progressEvery suits a CI log as well as a terminal.
const progressEvery = 10 * time.Second

// recorder shows an exploration and saves it.
type recorder struct {
	out      io.Writer
	folder   *exploration.Folder
	report   *exploration.Report
	findings []exploration.Finding
	lastLine time.Time
	// isShard leaves out the summary, which comes once for a whole Job.
	isShard bool
	// hasStarted is set once the engines run, and isSaved once the last report is written.
	hasStarted, isSaved bool
}

func (r *request) recorder(out io.Writer) *recorder {
	return &recorder{out: out, lastLine: time.Now(), report: &exploration.Report{
		SchemaVersion: exploration.SchemaVersion, SuiteVersion: programs.Version(), Seed: r.seed, Shard: r.Shard, NoKnown: r.noKnown, StartedAt: time.Now(),
	}}
}

func (r *request) explore(ctx context.Context, rec *recorder) error {
	options := explore.Options{Seed: r.seed, Features: r.features, Workflows: r.workflows, Deadline: time.Now().Add(r.length), OnProgress: rec.progress, OnFinding: rec.found}
	// A simulation leaves megabytes of garbage and keeps little. The limit holds the heap down in a long run.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(1 << 30)
	var err error
	if options.Shard, err = r.check(); err != nil {
		return err
	}
	if options.Target, err = r.engine(ctx, &r.Options, rec.say); err != nil {
		return err
	}
	engines := []*explore.Engine{options.Target}
	if r.against.Target != "" {
		if options.Against, err = r.engine(ctx, new(r.Second(r.against)), rec.say); err != nil {
			return fmt.Errorf("--against: %w", err)
		}
		engines, rec.report.Against = append(engines, options.Against), options.Against.Name
	}
	rec.report.Engine, rec.report.Cluster = options.Target.Name, string(r.Harness.Cluster)
	options.Virtual = r.Harness.Cluster == harness.Simulated && options.Against == nil

	if rec.folder, err = exploration.Open(r.Out); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	defer rec.folder.Release()
	if options.Corpus, err = explore.ReadCorpus(rec.folder.Path(explore.CorpusFile)); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	if r.Job.Shards > 0 {
		return r.asJob(ctx, rec, options.Target, options.Corpus)
	}
	options.Earlier, rec.findings = rec.folder.Earlier, slices.Clone(rec.folder.Earlier)
	result, err := rec.play(ctx, engines, options)
	return rec.conclude(result, err)
}

// engine gets an engine ready to start.
func (r *request) engine(ctx context.Context, options *run.Options, say func(string)) (*explore.Engine, error) {
	t, err := options.Load()
	if err != nil {
		return nil, err
	}
	if err := options.ChooseCluster(ctx, say); err != nil {
		return nil, err
	}
	engine := &explore.Engine{Driver: harness.New(options.Driver(t, say)), Name: strings.TrimSpace(t.Name + " " + t.Version)}
	if !r.noKnown && len(t.KnownFailures) > 0 {
		suite, err := run.BuiltIn(options.Specs)
		if err != nil {
			return nil, err
		}
		if engine.Known, err = explore.Learn(ctx, t, suite); err != nil {
			return nil, err
		}
	}
	return engine, engine.CheckClients(nil)
}

func (rec *recorder) play(ctx context.Context, engines []*explore.Engine, options explore.Options) (explore.Result, error) {
	for _, engine := range engines {
		defer engine.Close()
		if err := engine.Start(ctx); err != nil {
			return explore.Result{Findings: options.Earlier, Corpus: options.Corpus}, err
		}
	}
	rec.hasStarted = true
	rec.say(fmt.Sprintf("exploring %s with seed %d", rec.report.Subject(), options.Seed))
	return explore.Run(ctx, options)
}

func (rec *recorder) say(text string) { _, _ = fmt.Fprintln(rec.out, terminal.Safe(text)) }

func (rec *recorder) progress(counts exploration.Counts) {
	if rec.report.Counts = counts; time.Since(rec.lastLine) >= progressEvery {
		rec.lastLine = time.Now()
		rec.say(fmt.Sprintf("[%s] %s", time.Since(rec.report.StartedAt).Round(time.Second), counts.Progress()))
	}
}

// found saves at once, so that even a run that is killed keeps its findings.
func (rec *recorder) found(finding exploration.Finding) {
	rec.say("found " + finding.Line())
	rec.findings = append(slices.DeleteFunc(rec.findings, func(other exploration.Finding) bool { return other.ID == finding.ID }), finding)
	rec.report.Aborted = "it was still going when this was written"
	rec.take(rec.findings)
	if err := rec.folder.Save(rec.report); err != nil {
		rec.say(fmt.Sprintf("could not save it yet: %v", err))
	}
}

func (rec *recorder) take(findings []exploration.Finding) {
	rec.report.DurationSeconds = archive.Seconds(time.Since(rec.report.StartedAt))
	rec.report.Take(findings)
}

func (rec *recorder) conclude(result explore.Result, cause error) error {
	report := rec.report
	if report.Counts, report.Coverage, report.Aborted = result.Counts, result.Coverage, ""; cause != nil {
		report.Aborted = cause.Error()
	}
	rec.take(result.Findings)
	return rec.finish(result.Corpus, cause)
}

// finish saves the report as it is, and returns its exit status as an error.
func (rec *recorder) finish(corpus explore.Corpus, cause error) error {
	report := rec.report
	if err := cmp.Or(rec.folder.Save(report), rec.folder.Put(explore.CorpusFile, corpus.Encode())); err != nil {
		return errors.Join(cause, fmt.Errorf("write the findings: %w", err))
	}
	if rec.isSaved = true; !rec.isShard {
		rec.say(fmt.Sprintf("\n%sFindings: %s\nPage:     %s", report.Summary(), rec.folder.Path(exploration.JSONFile), rec.folder.Path(exploration.HTMLFile)))
	}
	switch {
	case report.Workflows == 0 && cause != nil:
		// Findings that were only carried over say nothing of this engine.
		return fmt.Errorf("no answer: %w", cause)
	case report.NoAnswer() != "":
		return errors.New("no answer: " + report.NoAnswer())
	case report.New > 0:
		return run.Failed
	}
	return nil
}
