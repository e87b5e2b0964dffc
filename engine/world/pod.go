package world

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/world/internal/clock"
	"github.com/wfconform/wfconform/engine/world/internal/memfs"
)

// pod is a stored Pod, and what the kubelet knows of it.
type pod struct {
	w        *World
	workflow *workflow
	// object is the latest revision. It is replaced, never changed.
	object *corev1.Pod
	plan   core.PodPlan
	report *executor.Report

	// containers has the init containers first.
	containers []*container
	volumes    map[string]*memfs.Volume
	started    time.Time
	deadline   *clock.Timer
	// reason and message say why the kubelet failed the pod.
	reason, message string
	stopping, ended bool
	// awaitsClaim is set while it cannot be scheduled for want of one.
	awaitsClaim bool
	// guessed says that something was assumed in one of the containers.
	guessed bool
	// unknownInputs are the artifacts that the loader had to assume, and mayHaveWritten says that the real program might have left more outputs.
	unknownInputs  []string
	mayHaveWritten bool
}

func (w *World) createPod(wf *workflow, wanted *corev1.Pod) {
	if w.pods[wanted.Name] != nil || !w.countPod() {
		return
	}
	object := wanted.DeepCopy()
	plan, err := core.ReadPlan(object)
	if err == nil {
		err = w.admit(&object.ObjectMeta)
	}
	if err == nil {
		err = checkPod(object)
	}
	if err != nil {
		wf.refusals[wanted.Name] = core.Refusal{Message: fmt.Sprintf("Pod %q is invalid: %v", wanted.Name, err), Permanent: true}
		w.enqueue(wf)
		return
	}
	delete(wf.refusals, object.Name)
	object.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"}
	object.Status.Phase = corev1.PodPending
	p := &pod{w: w, workflow: wf, object: object, plan: plan, volumes: map[string]*memfs.Volume{}}
	for i, spec := range slices.Concat(object.Spec.InitContainers, object.Spec.Containers) {
		p.containers = append(p.containers, &container{pod: p, spec: spec, init: i < len(object.Spec.InitContainers)})
	}
	w.pods[object.Name], wf.pods = p, append(wf.pods, p)
	p.write(func(*corev1.Pod) {})
	w.clock.After(kubeletDelay+w.options.PodLag(), p.schedule)
}

// checkPod makes those of the API server's checks that a workflow's author is likely to meet.
func checkPod(object *corev1.Pod) error {
	seen := map[string]bool{}
	for _, c := range slices.Concat(object.Spec.InitContainers, object.Spec.Containers) {
		switch problems := validation.IsDNS1123Label(c.Name); {
		case problems != nil:
			return fmt.Errorf("container name: Invalid value: %q: %s", c.Name, strings.Join(problems, "; "))
		case seen[c.Name]:
			return fmt.Errorf("container name: Duplicate value: %q", c.Name)
		case c.Image == "":
			return fmt.Errorf("image of container %s: Required value", c.Name)
		}
		seen[c.Name] = true
		for _, mount := range c.VolumeMounts {
			if volumeOf(object, mount.Name) == nil {
				return fmt.Errorf("volumeMounts of container %s: Not found: %q", c.Name, mount.Name)
			}
		}
	}
	return nil
}

// write stores a new revision. The copy that change gets is shallow.
func (p *pod) write(change func(*corev1.Pod)) {
	next := *p.object
	change(&next)
	next.ResourceVersion = p.w.nextVersion()
	p.object = &next
	p.w.emit(Revision{Pod: p.object, Deleted: p.w.pods[next.Name] != p})
	p.workflow.restless = 0
	p.w.enqueue(p.workflow)
}

func (p *pod) label(key, value string) {
	if p.object.Labels[key] != value {
		p.write(func(next *corev1.Pod) {
			next.Labels = maps.Clone(next.Labels)
			metav1.SetMetaDataLabel(&next.ObjectMeta, key, value)
		})
	}
}

func (p *pod) shortenDeadline(seconds int64) {
	if current := p.object.Spec.ActiveDeadlineSeconds; current == nil || *current > seconds {
		p.plan.ActiveDeadlineCause = ""
		p.write(func(next *corev1.Pod) { next.Spec.ActiveDeadlineSeconds = &seconds })
		p.armDeadline()
	}
}

func (p *pod) delete() {
	if p.object.DeletionTimestamp != nil {
		return
	}
	// The API server removes at once a pod that has no node, or has ended.
	immediate, grace := p.ended || p.started.IsZero(), p.grace()
	if immediate {
		grace = 0
	}
	p.write(func(next *corev1.Pod) {
		next.DeletionTimestamp = new(metav1.NewTime(p.w.stamp().Add(grace)))
		next.DeletionGracePeriodSeconds = new(int64(grace.Seconds()))
	})
	if immediate {
		p.remove()
		return
	}
	p.w.clock.After(kubeletDelay, func() { p.stop("the pod is deleted") })
}

func (p *pod) remove() {
	if p.w.pods[p.object.Name] != p {
		return
	}
	p.close()
	delete(p.w.pods, p.object.Name)
	p.w.releaseLater(claimsOf(p.object)...)
	p.workflow.pods = slices.DeleteFunc(p.workflow.pods, func(other *pod) bool { return other == p })
	p.write(func(*corev1.Pod) {})
}

func (p *pod) close() {
	p.ended, p.volumes = true, nil
	p.deadline.Stop()
	for _, c := range p.containers {
		c.close()
	}
}

func (p *pod) grace() time.Duration {
	seconds := int64(corev1.DefaultTerminationGracePeriodSeconds)
	if set := p.object.Spec.TerminationGracePeriodSeconds; set != nil {
		seconds = *set
	}
	return time.Duration(seconds) * time.Second
}

func (p *pod) ownedBy(uid types.UID) bool {
	return slices.ContainsFunc(p.object.OwnerReferences, func(owner metav1.OwnerReference) bool { return owner.UID == uid })
}

func (p *pod) container(name string) *container {
	for _, c := range p.containers {
		if c.spec.Name == name {
			return c
		}
	}
	return nil
}

func (p *pod) note(decision Decision) {
	decision.Node = p.object.Annotations[api.AnnotationNodeName]
	p.w.note(p.workflow.object.Name, decision)
}

func (p *pod) assume(what string) { p.note(Decision{Kind: NoteAssumption, Text: what}) }
