package world

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

// prepareCollector makes the container delete artifacts, with the code that does so on a cluster.
func (c *container) prepareCollector(command *proc.Command) {
	c.supervised = true // It ends at SIGTERM.
	command.Args, command.Program = nil, func(process *proc.Process, _ []string) int {
		outcome := c.pod.plan.Deletions.Delete(c.pod.w.ctx, knownKeys{c.patientStore(process)})
		if err := process.FS.WriteFile(corev1.TerminationMessagePathDefault, []byte(outcome.String())); err != nil || outcome.Problem != "" {
			process.Printf(2, "%s\n", outcome.Problem)
			return 1
		}
		return 0
	}
}

// knownKeys lists nothing where the world cannot tell. An artifact that was only assumed to be written has nothing to delete.
type knownKeys struct{ artifact.Store }

func (k knownKeys) List(ctx context.Context, prefix artifact.Location) ([]string, error) {
	keys, err := k.Store.List(ctx, prefix)
	if errors.Is(err, errOutside) {
		return nil, nil
	}
	return keys, err
}

// deleteWorkflow only marks a workflow that has a finalizer. It goes with the update that drops the last.
func (w *World) deleteWorkflow(wf *workflow) {
	switch {
	case len(wf.object.Finalizers) == 0:
		w.remove(wf)
	case wf.object.DeletionTimestamp == nil:
		marked := wf.object.Clone()
		marked.DeletionTimestamp = new(w.stamp())
		w.update(wf, marked)
	}
}
