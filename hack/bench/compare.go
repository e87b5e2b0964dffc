//go:build linux

package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/wfconform/wfconform/harness/history/replay"
)

const noArgo = "Argo not measured"

// eagerArgo is given the same time to react, so that only its speed differs.
const eagerArgo = `apiVersion: wfconform/v1
kind: Target
extends: argo
start: {local: {env: {DEFAULT_REQUEUE_TIME: 100ms}}}
`

func (b *bench) argoFlags(target string) []string {
	return []string{"--cluster", "embedded", "--target", target, "--engine-dir", b.argoDir, "--engine-version", b.argoVersion}
}

func (b *bench) ready(ctx context.Context) ([]figure, error) {
	const target = "At least 5 times sooner than kind"
	embedded, err := b.play(ctx, "One step", chain(1), "--cluster", "embedded")
	if err != nil {
		return nil, err
	}
	own := embedded.report.Cluster.ReadySeconds
	if !b.kind {
		return []figure{{target: target, measured: fmt.Sprintf("%.1f s; kind not measured", own)}}, nil
	}
	kind, err := b.play(ctx, "One step, kind", chain(1), "--cluster", "kind", "--node-image", b.nodeImage)
	if err != nil {
		return nil, err
	}
	theirs := kind.report.Cluster.ReadySeconds
	return []figure{judged(target, theirs >= 5*own, "%.1f s against %.1f s: %.1f times", own, theirs, theirs/own)}, nil
}

func (b *bench) chain(ctx context.Context) ([]figure, error) {
	steps := b.sized(20)
	return b.race(ctx, fmt.Sprintf("Chain of %d", steps), chain(steps), 8)
}

func (b *bench) workflows(ctx context.Context) ([]figure, error) {
	count := b.sized(50)
	return b.race(ctx, fmt.Sprintf("%d workflows", count), parallelWorkflows(count, 4), 4)
}

// race times the reference engine and Argo on the same work.
func (b *bench) race(ctx context.Context, label string, work workload, factor float64) ([]figure, error) {
	target := fmt.Sprintf("At least %.0f times as fast as Argo at a 1 s requeue", factor)
	own, err := b.time(ctx, label, work, "--cluster", "embedded")
	if err != nil {
		return nil, err
	}
	if b.argoDir == "" {
		return []figure{{target: target, measured: fmt.Sprintf("%.1f s; %s", own, noArgo)}}, nil
	}
	slow, err := b.time(ctx, label+", Argo at 1 s", work, b.argoFlags("argo")...)
	if err != nil {
		return nil, err
	}
	eagerTarget := filepath.Join(b.scratch, "eager-argo.yaml")
	if err := os.WriteFile(eagerTarget, []byte(eagerArgo), 0o600); err != nil {
		return nil, err
	}
	eager, err := b.time(ctx, label+", Argo at 100 ms", work, b.argoFlags(eagerTarget)...)
	if err != nil {
		return nil, err
	}
	const against = "%.1f s against %.1f s: %.1f times"
	return []figure{
		judged(target, slow >= factor*own, against, own, slow, slow/own),
		{target: "None against Argo at 100 ms", measured: fmt.Sprintf(against, own, eager, eager/own)},
	}, nil
}

// time is the seconds from the first workflow's submission to the last one's end, in a workload of one scenario.
func (b *bench) time(ctx context.Context, label string, work workload, args ...string) (float64, error) {
	o, err := b.play(ctx, label, work, args...)
	if err != nil {
		return 0, err
	}
	workflows := replay.Final(o.plays[0].history).Workflows
	end := workflows[0].Submitted.Latest
	for _, workflow := range workflows {
		end = max(end, workflow.Completed.Latest)
	}
	return (end - workflows[0].Submitted.Latest).Seconds(), nil
}
