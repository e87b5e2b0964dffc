package cron

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
)

// The default history limits.
const (
	successesKept = 3
	failuresKept  = 1
)

// track counts the workflows that have finished, and lists those that have not, such as one that a user has retried.
func (p *pass) track() {
	p.workflows = p.owned(p.in.Workflows)
	status := &p.cron.Status
	status.Phase = cmp.Or(status.Phase, api.CronActive)
	uncounted := status.Active
	status.Active = nil
	for i, wf := range slices.Concat(p.workflows, p.owned(p.in.Deleted)) {
		isIt := func(ref corev1.ObjectReference) bool { return ref.UID == wf.UID }
		if p.diary.Fate == owed && wf.Name == p.nameFor(p.diary.Tick) {
			p.diary.Fate, uncounted = closed, append(slices.Clone(uncounted), referenceTo(wf))
			status.LastScheduledTime = metav1.NewTime(p.diary.Tick)
		}
		switch phase := wf.Status.Phase; {
		case !phase.Finished() && i < len(p.workflows) && wf.DeletionTimestamp == nil:
			p.active, status.Active = append(p.active, wf), append(status.Active, referenceTo(wf))
		case !slices.ContainsFunc(uncounted, isIt):
		case phase == api.Succeeded:
			status.Succeeded++
		case phase.Unsuccessful():
			status.Failed++
		}
		uncounted = slices.DeleteFunc(slices.Clone(uncounted), isIt)
	}
}

// owned leaves out those of an earlier CronWorkflow with the same name, and any that merely have the label.
func (p *pass) owned(workflows []*api.Workflow) []*api.Workflow {
	owned := slices.DeleteFunc(slices.Clone(workflows), func(wf *api.Workflow) bool { return !metav1.IsControlledBy(wf, p.cron) })
	slices.SortFunc(owned, func(a, b *api.Workflow) int { return strings.Compare(a.Name, b.Name) })
	return owned
}

func referenceTo(wf *api.Workflow) corev1.ObjectReference {
	return corev1.ObjectReference{APIVersion: api.APIVersion, Kind: "Workflow", Namespace: wf.Namespace, Name: wf.Name, UID: wf.UID}
}

// prune deletes the finished workflows that are past a history limit.
func (p *pass) prune() {
	p.keepLatest(limitOr(p.spec.SuccessfulJobsHistoryLimit, successesKept), func(phase api.Phase) bool { return phase == api.Succeeded })
	p.keepLatest(limitOr(p.spec.FailedJobsHistoryLimit, failuresKept), api.Phase.Unsuccessful)
}

func limitOr(limit *int32, fallback int) int {
	if limit == nil || *limit < 0 {
		return fallback
	}
	return int(*limit)
}

func (p *pass) keepLatest(limit int, counts func(api.Phase) bool) {
	finished := slices.DeleteFunc(slices.Clone(p.workflows), func(wf *api.Workflow) bool { return !counts(wf.Status.Phase) || wf.DeletionTimestamp != nil })
	slices.SortStableFunc(finished, func(a, b *api.Workflow) int { return a.Status.FinishedAt.Compare(b.Status.FinishedAt.Time) })
	for _, wf := range finished[:max(len(finished)-limit, 0)] {
		p.log.Add(decision.Prune, nil).Say("%s is deleted, because the history limit for its outcome is %d", wf.Name, limit)
		p.act(Delete, wf)
	}
}
