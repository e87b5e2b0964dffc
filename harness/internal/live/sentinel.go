package live

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/internal/cleanup"
)

// archiveLabel is how an engine says that it copies a Workflow into a database.
const archiveLabel = replay.Prefix + "workflow-archiving-status"

//go:embed sentinels.yaml
var sentinelSpecs []byte

// CreateSentinels creates Workflows that finish at once, and ask to be kept for a day. They are older than any play's, so a limit on
// finished Workflows takes them first. That tells such a limit from an engine that gets a TTL wrong. Close deletes them.
func (n *Namespace) CreateSentinels(ctx context.Context) error {
	var specs map[string]map[string]any
	if err := yaml.Unmarshal(sentinelSpecs, &specs); err != nil {
		return err
	}
	const day = int64(24 * 60 * 60)
	for name, spec := range specs {
		spec["ttlStrategy"] = map[string]any{"secondsAfterCompletion": day, "secondsAfterSuccess": day, "secondsAfterFailure": day}
		workflow := &unstructured.Unstructured{Object: map[string]any{"spec": spec}}
		workflow.SetGroupVersionKind(workflows.GroupVersion().WithKind(history.KindWorkflow))
		workflow.SetName(n.sentinelPrefix() + name)
		n.target.Overlay.Apply(workflow)
		if err := n.sentinels.Create(ctx, workflow); err != nil {
			return fmt.Errorf("create the workflow %s: %w", workflow.GetName(), err)
		}
	}
	return nil
}

func (n *Namespace) sentinelPrefix() string { return "sentinel-" + n.RunID + "-" }

func (n *Namespace) ownerOf(workflow *unstructured.Unstructured, s *stage) string {
	switch {
	case s != nil:
		return s.token
	case strings.HasPrefix(workflow.GetName(), n.sentinelPrefix()):
		return sentinels
	}
	return ""
}

func (n *Namespace) clusterTime() time.Time { return time.Now().Add(n.clockLead) }

// Limits says how many Workflows the installation has been seen to run at once, and to keep once they have finished. 0 means no limit so far.
func (n *Namespace) Limits() (running, kept int) { return n.tracker.limits(n.clusterTime()) }

// explainDeletions puts the evidence of a retention limit before each deletion that it explains.
func (n *Namespace) explainDeletions(ctx context.Context, h *history.History) {
	const askEvery = 100 * time.Millisecond
	for _, workflow := range replay.Final(h).Workflows {
		if workflow.Deleted == nil || workflow.DeletedByUser {
			continue
		}
		evidence, openUntil := n.tracker.explain(types.UID(workflow.UID))
		for n.clusterTime().Before(openUntil) && ctx.Err() == nil {
			sleep(ctx, askEvery)
			evidence, openUntil = n.tracker.explain(types.UID(workflow.UID))
		}
		if evidence != nil {
			index := slices.IndexFunc(h.Events, func(event history.Event) bool {
				return event.At >= workflow.Deleted.Latest && event.Change != nil && event.Change.UID == workflow.UID
			})
			h.Insert(index, history.Event{At: h.Events[index].At, Retention: evidence})
		}
	}
}

// leftInArchive names what no request to the Kubernetes API can remove, or returns nil.
func (n *Namespace) leftInArchive() error {
	n.tracker.mutex.Lock()
	defer n.tracker.mutex.Unlock()
	if n.tracker.archived == 0 {
		return nil
	}
	label := cleanup.RunLabel + "=" + n.RunID
	return fmt.Errorf("the engine's archive keeps %d workflows with the label %s, which only its server can delete: "+
		"in Argo, `argo archive list -l %[2]s`, then `argo archive delete`", n.tracker.archived, label)
}
