package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/internal/explore"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports/exploration"
)

// Job is the command of a Job that explores.
const Job = "explore"

// earlierFolder is the part of a Job's input from which each shard goes on.
const earlierFolder = "earlier"

// order is what the shards of a Job explore. Head is the report before any workflow.
type order struct {
	Length    time.Duration
	Workflows int
	Features  []string
	Head      *exploration.Report
}

// asJob proves the engine, hands it to a Job, and looks on. It lets go of the recorder's folder.
func (r *request) asJob(ctx context.Context, rec *recorder, engine *explore.Engine, corpus explore.Corpus) error {
	defer engine.Close()
	work, err := run.OrderFiles(Job, order{r.length, r.workflows, r.features, rec.report})
	if err != nil {
		return err
	}
	work.Input[path.Join(earlierFolder, explore.CorpusFile)] = corpus.Encode()
	if text, err := os.ReadFile(rec.folder.Path(exploration.JSONFile)); err == nil {
		work.Input[path.Join(earlierFolder, exploration.JSONFile)] = text
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, finding := range rec.folder.Earlier {
		work.Input[path.Join(earlierFolder, finding.Scenario)] = finding.Source
	}
	// A shard with no workflow to try would take that for no limit.
	r.Job.Shards = min(r.Job.Shards, cmp.Or(r.workflows, r.Job.Shards))
	if err = engine.Start(ctx); err == nil {
		err = r.HandOver(ctx, engine.Driver, work, rec.say)
	}
	if err != nil {
		return rec.conclude(explore.Result{Findings: rec.folder.Earlier, Corpus: corpus}, err)
	}
	engine.Close()
	rec.folder.Release()
	return run.AttachAt(ctx, engine.JobPlace(), func(job *harness.Job) error { return Attach(ctx, job, r.Out, rec.out) })
}

// PlayShard is the work of one pod of a Job. Its error means that there is no report.
func PlayShard(ctx context.Context, options run.Options, shard harness.Shard, out io.Writer) error {
	o, err := run.ReadOrder[order](shard.Input)
	if err != nil {
		return err
	}
	if err := os.CopyFS(shard.Output, os.DirFS(filepath.Join(shard.Input, earlierFolder))); err != nil {
		return err
	}
	options.Harness, options.Out, options.Shard = shard.Options, shard.Output, fmt.Sprintf("%d/%d", shard.Number, shard.Count)
	r := &request{
		Options: options, length: o.Length, seed: o.Head.Seed, noKnown: o.Head.NoKnown, features: o.Features,
		workflows: (o.Workflows + shard.Count - shard.Number) / shard.Count,
	}
	rec := r.recorder(out)
	rec.isShard = true
	// If the engine did not start, another pod may fare better.
	if err := r.explore(ctx, rec); !rec.hasStarted || !rec.isSaved {
		return err
	}
	return nil
}

// Attach is run.Attach for a Job that explores.
func Attach(ctx context.Context, job *harness.Job, dir string, out io.Writer) (err error) {
	rec := &recorder{out: out}
	if rec.folder, err = exploration.Open(dir); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	defer rec.folder.Release()
	corpus, err := explore.ReadCorpus(rec.folder.Path(explore.CorpusFile))
	if err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	return run.Attach(ctx, job, dir, out, func(head string, shards []harness.ShardResult) (bool, error) {
		err := rec.merge(head, shards, corpus)
		return rec.isSaved, err
	})
}

func (rec *recorder) merge(head string, shards []harness.ShardResult, corpus explore.Corpus) error {
	o, err := run.ReadOrder[order](head)
	if err != nil {
		return err
	}
	var parts []exploration.Part
	var corpora []explore.Corpus
	for i, shard := range shards {
		part := exploration.Part{Report: &exploration.Report{Shard: fmt.Sprintf("%d/%d", i+1, len(shards)), StartedAt: o.Head.StartedAt, Aborted: shard.Failure}}
		if shard.Dir != "" {
			own, corpusErr := explore.ReadCorpus(filepath.Join(shard.Dir, explore.CorpusFile))
			if part, err = exploration.ReadPart(shard.Dir); err != nil || corpusErr != nil {
				return fmt.Errorf("merge the shards: %w", errors.Join(err, corpusErr))
			}
			corpora = append(corpora, own)
		}
		parts = append(parts, part)
	}
	rec.report = o.Head
	rec.report.Take(rec.report.Merge(parts, rec.folder.Earlier))
	return rec.finish(corpus.Join(corpora), nil)
}
