package live

import (
	"context"
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/internal/harness/deploy"
	"github.com/wfconform/wfconform/internal/harness/replay"
	"github.com/wfconform/wfconform/internal/harness/runner"
)

// Play plays a script on a stage of its own, and then deletes what it created.
// Before that it calls inspect, which may fetch the logs. The error is that of the deletion.
func (v *Venue) Play(ctx context.Context, script runner.Script, inspect func(h *history.History, logs func() map[string][]byte)) error {
	s := &stage{connection: v.connection, venue: v, token: script.Token}
	v.pacer.started(time.Now())
	ctx, end := context.WithCancelCause(ctx)
	defer func() {
		if end(nil); s.annex != nil {
			s.annex.Close()
		}
	}()
	if script.NeedsOwnController() {
		// A play that is over before it began has a history that says why.
		if err := s.moveToAnnex(ctx, script, end); err != nil {
			end(err)
		}
	}
	if s.inbox = newInbox(); script.Swept && ctx.Err() == nil {
		s.armSweep(ctx, script.RestartAfter, end)
	}
	v.mutex.Lock()
	v.stages[s.token] = s
	v.mutex.Unlock()
	h := runner.Play(ctx, s, script)
	state := replay.Final(h)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout/2)
	defer cancel()
	inspect(h, func() map[string][]byte { return s.logs(ctx, state) })
	return s.clear(ctx, state)
}

// logs returns the logs of the pods that still exist and of the play's own controller, by file name.
func (s *stage) logs(ctx context.Context, state *replay.State) map[string][]byte {
	const mostPods, mostBytes = 50, 1 << 20
	logs := map[string][]byte{}
	if s.annex != nil {
		logs[deploy.LogFile] = s.annex.Log.Bytes()
	}
	for _, pod := range state.Pods[max(len(state.Pods)-mostPods, 0):] {
		for _, container := range pod.Containers {
			options := &corev1.PodLogOptions{Container: container, LimitBytes: new(int64(mostBytes))}
			if text, err := s.clients.CoreV1().Pods(s.namespace).GetLogs(pod.Name, options).DoRaw(ctx); err == nil && !pod.Gone {
				logs[pod.Name+"."+container+".log"] = text
			}
		}
	}
	return logs
}

// clear deletes what the play created, resubmitted copies included. Pods follow their owners.
func (s *stage) clear(ctx context.Context, state *replay.State) error {
	s.venue.mutex.Lock()
	delete(s.venue.stages, s.token)
	s.venue.mutex.Unlock()
	for _, workflow := range state.Workflows {
		if !slices.ContainsFunc(s.created, func(c created) bool { return c.name == workflow.Name }) {
			s.created = append(s.created, created{s.dynamic.Resource(workflows).Namespace(s.namespace), workflow.Name})
		}
	}
	var failures []error
	for _, object := range slices.Backward(s.created) {
		if err := object.resource.Delete(ctx, object.name, inBackground()); !apierrors.IsNotFound(err) {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

func inBackground() metav1.DeleteOptions {
	return metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}
}
