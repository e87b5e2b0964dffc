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

//go:embed witnesses.yaml
var witnessSpecs []byte

// PostWitnesses creates Workflows that finish at once, and ask to be kept for a day. They are older than any play's, so a limit on
// finished Workflows takes them first. That tells such a limit from an engine that gets a TTL wrong. Close deletes them.
func (v *Venue) PostWitnesses(ctx context.Context) error {
	var specs map[string]map[string]any
	if err := yaml.Unmarshal(witnessSpecs, &specs); err != nil {
		return err
	}
	const day = int64(24 * 60 * 60)
	for name, spec := range specs {
		spec["ttlStrategy"] = map[string]any{"secondsAfterCompletion": day, "secondsAfterSuccess": day, "secondsAfterFailure": day}
		workflow := &unstructured.Unstructured{Object: map[string]any{"spec": spec}}
		workflow.SetGroupVersionKind(workflows.GroupVersion().WithKind(history.KindWorkflow))
		workflow.SetName(v.witnessPrefix() + name)
		v.target.Overlay.Apply(workflow)
		if err := v.witnesses.Create(ctx, workflow); err != nil {
			return fmt.Errorf("create the workflow %s: %w", workflow.GetName(), err)
		}
	}
	return nil
}

func (v *Venue) witnessPrefix() string { return "witness-" + v.RunID + "-" }

func (v *Venue) ownerOf(workflow *unstructured.Unstructured, s *stage) string {
	switch {
	case s != nil:
		return s.token
	case strings.HasPrefix(workflow.GetName(), v.witnessPrefix()):
		return witnesses
	}
	return ""
}

func (v *Venue) clusterTime() time.Time { return time.Now().Add(v.clockLead) }

// Limits says how many Workflows the installation has been seen to run at once, and to keep once they have finished. 0 means no limit so far.
func (v *Venue) Limits() (running, kept int) { return v.census.limits(v.clusterTime()) }

// explainDeletions puts the evidence of a retention limit before each deletion that it explains.
func (v *Venue) explainDeletions(ctx context.Context, h *history.History) {
	const askEvery = 100 * time.Millisecond
	for _, workflow := range replay.Final(h).Workflows {
		if workflow.Deleted == nil || workflow.DeletedByUser {
			continue
		}
		evidence, openUntil := v.census.explain(types.UID(workflow.UID))
		for v.clusterTime().Before(openUntil) && ctx.Err() == nil {
			sleep(ctx, askEvery)
			evidence, openUntil = v.census.explain(types.UID(workflow.UID))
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
func (v *Venue) leftInArchive() error {
	v.census.mutex.Lock()
	defer v.census.mutex.Unlock()
	if v.census.archived == 0 {
		return nil
	}
	label := cleanup.RunLabel + "=" + v.RunID
	return fmt.Errorf("the engine's archive keeps %d workflows with the label %s, which only its server can delete: "+
		"in Argo, `argo archive list -l %[2]s`, then `argo archive delete`", v.census.archived, label)
}
