package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Logs is the part of a Stage that reads the output of containers. Not every cluster has it.
type Logs interface {
	Log(ctx context.Context, pod, container string) ([]byte, error)
}

// goPlayer is the [scenario.Player] that the body of a spec in Go is given.
type goPlayer struct {
	*player
	ctx context.Context
	// returned is when the body last got control, and settled reports that it got it from Settle.
	returned time.Duration
	settled  bool
	// inStep is set during a call, from which the condition of a wait may make another.
	inStep bool
}

func (p *player) playBody(ctx context.Context) error {
	spec := p.Scenario.Go
	if spec.Body == nil {
		return fmt.Errorf("this file is only the record of a spec in Go, whose steps are in %s", spec.File)
	}
	g := &goPlayer{player: p, ctx: ctx, returned: p.stage.Now()}
	if err := spec.Body(g, p.Recorder); err != nil || g.settled {
		return err
	}
	return g.Settle()
}

// do counts the time that the body itself took as lag, since the engine went on meanwhile.
func (g *goPlayer) do(step func() error) error {
	if g.inStep {
		return step()
	}
	if idle := g.stage.Now() - g.returned; idle >= lagNews {
		if err := g.note(g.ctx, history.Event{Lag: &history.Lag{Source: history.LagHarness, Delay: idle}}); err != nil {
			return err
		}
	}
	g.inStep = true
	err := step()
	g.returned, g.settled, g.inStep = g.stage.Now(), false, false
	return err
}

func (g *goPlayer) Take(step scenario.Step) error {
	return g.do(func() error { return g.take(g.ctx, step) })
}

func (g *goPlayer) AwaitEngine(what string, done func() bool) error {
	return g.do(func() error { return g.awaitEngine(g.ctx, what, done) })
}

func (g *goPlayer) AwaitCluster(what string, done func() bool) error {
	return g.do(func() error { return g.awaitCluster(g.ctx, what, done) })
}

func (g *goPlayer) Settle() error {
	defer func() { g.settled = true }()
	return g.do(func() error {
		if err := g.watchThrough(g.ctx, g.stage.Now()+g.delay+max(g.Reaction, lagNews), never); err != nil {
			return err
		}
		return g.catchUp(g.ctx, never, g.State.Workflows...)
	})
}

func (g *goPlayer) ReadLog(alias, node, container string) (text string, err error) {
	logs, hasLogs := g.stage.(Logs)
	if !hasLogs {
		return "", errors.New("this cluster keeps no logs")
	}
	err = g.do(func() error {
		pod, err := g.awaitPod(g.ctx, fmt.Sprintf("the %s container of %s to exit", container, node), alias, node, func(pod *replay.Pod) bool {
			return pod.Ended != nil || slices.Contains(pod.Containers, container) && !slices.Contains(pod.Running, container)
		})
		if err != nil {
			return err
		}
		read, err := logs.Log(g.ctx, pod.Name, container)
		if err != nil {
			return fmt.Errorf("read the log of %s: %w", node, err)
		}
		text = string(read)
		g.Add(history.Event{Log: &history.Log{Pod: pod.Name, Container: container, Text: text}})
		return nil
	})
	return text, err
}

func (g *goPlayer) NameOf(name string) string { return name + "-" + g.Token }
