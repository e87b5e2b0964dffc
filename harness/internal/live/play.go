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
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/internal/deploy"
	"github.com/wfconform/wfconform/harness/play"
)

// Play plays a script on a stage of its own, and then deletes what it created.
// Before that it calls inspect, which may fetch the logs. The error is that of the deletion.
func (n *Namespace) Play(ctx context.Context, script play.Script, inspect func(h *history.History, logs func() map[string][]byte)) error {
	s := &stage{connection: n.connection, shared: n, token: script.Token}
	n.pacer.started(time.Now())
	ctx, end := context.WithCancelCause(ctx)
	defer func() {
		if end(nil); s.dedicated != nil {
			s.dedicated.Close()
		}
	}()
	if script.NeedsOwnController() {
		// A play that is over before it began has a history that says why.
		if err := s.dedicate(ctx, script, end); err != nil {
			end(err)
		}
	}
	if s.inbox = newInbox(); script.Swept && ctx.Err() == nil {
		s.armSweep(ctx, script.RestartAfter, end)
	}
	n.admit(s)
	if err := s.followOthers(ctx, script.Scenario); err != nil {
		end(err)
	}
	h := play.Play(ctx, s, script)
	n.explainDeletions(ctx, h)
	return s.wrapUp(ctx, h, inspect)
}

// admit routes observations to a stage from now on.
func (n *Namespace) admit(s *stage) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.stages[s.token] = s
	// The death of an engine that an outage cut off may be seen only in the next play.
	if length := n.outage.justEnded(time.Now()); length > 0 {
		s.inbox.put(play.Observation{Lag: &history.Lag{Source: history.LagAPI, Delay: length}})
	}
}

func (s *stage) wrapUp(ctx context.Context, h *history.History, inspect func(*history.History, func() map[string][]byte)) error {
	ctx, state := context.WithoutCancel(ctx), replay.Final(h)
	s.shared.noteRepository(state)
	inspect(h, func() map[string][]byte { return s.logs(ctx, state) })
	return s.clear(ctx, state)
}

// logs returns the logs of the pods that still exist and of the play's own controller, by file name.
func (s *stage) logs(ctx context.Context, state *replay.State) map[string][]byte {
	const mostPods = 50
	ctx, cancel := context.WithTimeout(ctx, requestTimeout/2)
	defer cancel()
	logs := map[string][]byte{}
	if s.dedicated != nil {
		logs[deploy.LogFile] = s.dedicated.Log.Bytes()
	}
	for _, pod := range state.Pods[max(len(state.Pods)-mostPods, 0):] {
		if pod.Gone {
			continue
		}
		for _, container := range pod.Containers {
			if text, err := s.Log(ctx, pod.Name, container); err == nil {
				logs[pod.Name+"."+container+".log"] = text
			}
		}
	}
	return logs
}

// Log implements play.Logs.
func (s *stage) Log(ctx context.Context, pod, container string) ([]byte, error) {
	const mostBytes = 1 << 20
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	options := &corev1.PodLogOptions{Container: container, LimitBytes: new(int64(mostBytes))}
	return s.clients.CoreV1().Pods(s.namespace).GetLogs(pod, options).DoRaw(ctx)
}

// clear deletes what the play created, and what the engine made for it. Pods follow their owners.
func (s *stage) clear(ctx context.Context, state *replay.State) error {
	s.shared.mutex.Lock()
	delete(s.shared.stages, s.token)
	s.shared.mutex.Unlock()
	for _, workflow := range state.Workflows {
		if !slices.ContainsFunc(s.created, func(c created) bool { return c.name == workflow.Name }) {
			s.created = append(s.created, created{s.dynamic.Resource(workflows).Namespace(s.namespace), workflow.Name})
		}
	}
	// Last in, first out: whatever makes objects goes before they do.
	s.created = append(s.leftovers(state), s.created...)
	ctx, cancel := context.WithTimeout(ctx, requestTimeout/2)
	defer cancel()
	var failures []error
	for _, object := range slices.Backward(s.created) {
		if err := object.resource.Delete(ctx, object.name, inBackground()); !apierrors.IsNotFound(err) {
			failures = append(failures, err)
		}
	}
	return errors.Join(append(failures, s.dropFinalizers(ctx, state))...)
}

func inBackground() metav1.DeleteOptions {
	return metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}
}
