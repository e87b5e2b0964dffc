package deadlines_test

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/deadlines"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

func at(second int) time.Time { return time.Date(2030, 1, 1, 0, 0, second, 0, time.UTC) }

// workflow started at second 0, and has its deadline at 30.
func workflow(now int, shutdown api.Shutdown) deadlines.Workflow {
	return deadlines.Workflow{Clock: &deadlines.Clock{Now: at(now)}, Spec: &api.Spec{Shutdown: shutdown, ActiveDeadlineSeconds: new(int64(30))}, StartedAt: at(0)}
}

func TestWhatHaltsWork(t *testing.T) {
	for _, c := range []struct {
		now      int
		shutdown api.Shutdown
		onExit   bool
		want     decision.Fact
		wakeAt   time.Time
	}{
		{now: 29, wakeAt: at(30)},
		{now: 30, want: decision.Deadline},
		{now: 30, shutdown: api.Stop, want: decision.Stop},
		{now: 30, shutdown: api.Stop, onExit: true},
		{now: 1, shutdown: api.Terminate, onExit: true, want: decision.Terminate},
	} {
		w := workflow(c.now, c.shutdown)
		if got := w.Halt(c.onExit).Fact(); got != c.want || !w.Clock.WakeAt.Equal(c.wakeAt) {
			t.Errorf("%+v: got %q, and a wake-up at %v", c, got, w.Clock.WakeAt)
		}
	}
}

// Each pod is created at second 10, for a node that started at 5.
func TestWhichLimitKillsAPod(t *testing.T) {
	for name, c := range map[string]struct {
		template api.Template
		cutoff   time.Time
		second   int
		cause    executor.Limit
	}{
		"a deadline counts from the pod":  {api.Template{ActiveDeadlineSeconds: "3"}, time.Time{}, 13, executor.TemplateDeadline},
		"a timeout from the node":         {api.Template{Timeout: "15s", ActiveDeadlineSeconds: "3"}, time.Time{}, 20, executor.TemplateTimeout},
		"neither extends the workflow":    {api.Template{Timeout: "1m"}, time.Time{}, 30, executor.WorkflowDeadline},
		"maxDuration cuts an attempt off": {api.Template{Timeout: "15s"}, at(12), 12, executor.MaxDuration},
	} {
		pod := deadlines.Pod{Node: &api.Node{StartedAt: metav1.NewTime(at(5))}, Template: &c.template, Scope: vars.New(nil, nil), Cutoff: c.cutoff}
		byExecutor, byKubelet, err := workflow(10, "").Limits(pod)
		if first := deadlines.Earlier(byExecutor, byKubelet); err != nil || !first.At.Equal(at(c.second)) || first.Cause != c.cause {
			t.Errorf("%s: got %+v, %v", name, first, err)
		}
	}
}
