package world

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
)

// These notes have no text. They report what the core cannot see: signals, the client's deletions, and the time before a manual retry.
const (
	noteTTLOutlived  decision.Kind = "ttl-outlived"  // the workflow has finished again, and is kept past the TTL of an earlier finish
	notePodDiscarded decision.Kind = "pod-discarded" // a manual retry deletes a pod; the fact is the podGC strategy
	noteAbsentPart   decision.Kind = "absent-part"   // a step goes without an optional part of an earlier step's artifact
	noteSavedLate    decision.Kind = "saved-late"    // a step that was told to end has saved an output that lies on no volume
	noteDotEntry     decision.Kind = "dot-entry"     // an input archive starts with the entry ./
	noteZippedFile   decision.Kind = "zipped-file"   // an output that lies on no volume is a single file, and is stored as a zip
	noteGraceOver    decision.Kind = "grace-over"    // a container gets SIGKILL; the facts are the shutdown and pod-deleted, or max-duration
	noteLinkEntry    decision.Kind = "link-entry"    // an input archive has an entry below one of its absolute links
	noteTriesCut     decision.Kind = "tries-cut"     // a signal ends a container of a set that had two or more tries left
	noteQuotaFull    decision.Kind = "quota-full"    // a manual retry finds a claim of the workflow, and no room for another like it
	noteLastTry      decision.Kind = "last-try"      // a container of a set starts the last try that `retries` allows
)

func (w *World) noteAll(workflow string, decisions []Decision) {
	for _, d := range decisions {
		w.note(workflow, d)
	}
}

// trackExpiry follows each pass.
func (w *World) trackExpiry(wf *workflow, decisions []Decision) {
	var due time.Time
	ends := false
	for _, d := range decisions {
		if ends = ends || d.Kind == decision.Finish && d.Node == ""; d.Kind == decision.TTL {
			due = d.At
		}
	}
	switch {
	case !ends:
	case wf.expiry.After(w.Now()) && (due.IsZero() || due.After(wf.expiry)):
		w.note(wf.object.Name, Decision{Kind: noteTTLOutlived})
	default:
		wf.expiry = due
	}
}

func (p *pod) noteDiscarded() {
	var facts []decision.Fact
	if spec, _ := api.Decode[api.Spec](p.workflow.object.SpecInForce(), "spec"); spec != nil && spec.PodGC != nil { // a bad spec has no pods
		facts = append(facts, decision.Fact(spec.PodGC.Strategy))
	}
	p.note(*new(decision.Log).Add(notePodDiscarded, nil, facts...))
}

func (p *pod) noteGraceOver() {
	if spec, _ := api.Decode[api.Spec](p.workflow.object.Spec, "spec"); spec != nil {
		p.note(*new(decision.Log).Add(noteGraceOver, nil, decision.Stop.If(spec.Shutdown == api.Stop),
			decision.Terminate.If(spec.Shutdown == api.Terminate), decision.PodDeleted.If(p.object.DeletionTimestamp != nil)))
	}
}

func (w *World) noteFullQuota(wf *api.Workflow) {
	for _, volume := range wf.Status.Claims {
		if source := volume.PersistentVolumeClaim; source != nil {
			if claim := stored[corev1.PersistentVolumeClaim](w, claimKind, source.ClaimName); claim != nil && w.checkQuotas(*claim) != nil {
				w.note(wf.Name, Decision{Kind: noteQuotaFull})
			}
		}
	}
}

func (c *container) noteTry() {
	if set := c.pod.plan.Set; set != nil && c.tries == set.Tries && c.pod.plan.Members[c.spec.Name] != nil {
		c.pod.note(Decision{Kind: noteLastTry})
	}
}
