package world

import (
	"time"

	"github.com/wfconform/wfconform/engine/internal/action"
	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
)

// This file notices the differences from Argo that the core cannot: those of the client, of signals, and of timers that outlive a retry.

func (w *World) noteDifferences(workflow string, differences []action.Difference) {
	for _, d := range differences {
		w.note(workflow, core.Decision{Kind: core.DecisionDiffers, Node: d.Node, Rule: d.Rule})
	}
}

// compareExpiry notes a finish after which Argo would still act on the TTL of an earlier one.
func (w *World) compareExpiry(wf *workflow, decisions []core.Decision) {
	var due time.Time
	ends := false
	for _, d := range decisions {
		if ends = ends || d.Kind == core.DecisionFinish && d.Node == ""; d.Kind == core.DecisionTTL {
			due = d.At
		}
	}
	switch {
	case !ends:
	case wf.expiry.After(w.Now()) && (due.IsZero() || due.After(wf.expiry)):
		w.note(wf.object.Name, core.Decision{Kind: core.DecisionDiffers, Rule: "TTL-06"})
	default:
		wf.expiry = due
	}
}

// compareCollection precedes a retry's deletion of a pod. If pod GC was about to delete it, Argo's would take the next of that name.
func (p *pod) compareCollection() {
	spec, _ := api.Decode[api.Spec](p.workflow.object.SpecInForce(), "spec") // a workflow with a bad spec has no pods
	if spec != nil && spec.PodGC != nil && (spec.PodGC.Strategy == api.OnPodCompletion || spec.PodGC.Strategy == api.OnWorkflowCompletion) {
		p.note(core.Decision{Kind: core.DecisionDiffers, Rule: "GC-04"})
	}
}

// compareKill precedes the SIGKILL of a container that has outlived its grace period.
func (p *pod) compareKill() {
	spec, _ := api.Decode[api.Spec](p.workflow.object.Spec, "spec") // as above
	if spec != nil && spec.Shutdown != "" && p.object.DeletionTimestamp == nil {
		p.note(core.Decision{Kind: core.DecisionDiffers, Rule: "CONTROL-05"})
	}
}
