package artifactgc

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/objects"
	"github.com/wfconform/wfconform/engine/internal/pods"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// mostPerPod keeps a pod's arguments, and the message in which it reports, small.
const mostPerPod = 500

// Collector serves one pass over a workflow that has ended or is being deleted, and whose steps write no more.
type Collector struct {
	Workflow *api.Workflow
	Nodes    map[string]*api.Node
	Policy   Policy
	// Pods are the workflow's collecting pods, and Refusals the API server's, both by name.
	Pods      map[string]*corev1.Pod
	Refusals  map[string]objects.Refusal
	TaskImage string
	Log       *decision.Log

	// Wanted are the pods that should exist. They are nil where they do.
	Wanted map[string]*corev1.Pod
	// failure is the first thing that went wrong, and busy says that a pod has yet to end.
	failure string
	busy    bool
}

// entry is an artifact that is yet to be deleted. node is nil for one that a manual retry discarded.
type entry struct {
	api.Artifact
	node *api.Node
}

// Run deletes what is due, and drops the finalizer once nothing is left to wait for.
func (c *Collector) Run() {
	c.Wanted = map[string]*corev1.Pod{}
	due, later := c.pending()
	forced := decision.Forced.If(c.Policy.ForceFinalizerRemoval)
	for _, settings := range slices.Sorted(maps.Keys(due)) {
		for batch := range slices.Chunk(due[settings], mostPerPod) {
			c.collect(batch, forced, decision.KeepsOthers.If(later))
		}
	}
	if c.failure != "" || !c.busy {
		setFailure(c.Workflow, c.failure)
	}
	if c.busy || later || c.failure != "" && !c.Policy.ForceFinalizerRemoval {
		return
	}
	c.Workflow.Finalizers = slices.DeleteFunc(c.Workflow.Finalizers, func(name string) bool { return name == api.FinalizerArtifactGC })
	if len(due) == 0 {
		c.Log.Add(decision.Collect, nil, forced, decision.NothingSaved)
	}
}

// pending groups what is due by the settings of its pod, and reports whether anything else waits for the workflow's deletion.
func (c *Collector) pending() (due map[string][]entry, later bool) {
	due = map[string][]entry{}
	add := func(artifacts api.Artifacts, node *api.Node) {
		for _, a := range artifacts {
			switch settings := c.Policy.For(a); {
			case !c.Policy.Covers(a):
			case settings.Strategy == api.CollectOnDeletion && c.Workflow.DeletionTimestamp == nil:
				later = true
			default:
				settings.Strategy = ""
				due[vars.JSON(settings)] = append(due[vars.JSON(settings)], entry{a, node})
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(c.Nodes)) {
		add(c.Nodes[id].OwnArtifacts(), c.Nodes[id])
	}
	add(c.Workflow.Status.ArtifactGC.Discarded, nil)
	return due, later
}

func (c *Collector) collect(batch []entry, facts ...decision.Fact) {
	request := pods.Collection{Workflow: c.Workflow, Settings: c.Policy.For(batch[0].Artifact), PodSpecPatch: c.Policy.PodSpecPatch, TaskImage: c.TaskImage}
	for _, e := range batch {
		request.Artifacts = append(request.Artifacts, e.Artifact)
	}
	request.Name = c.podName(request)
	pod, refusal := c.Pods[request.Name], c.Refusals[request.Name]
	c.Wanted[request.Name] = nil
	switch {
	case pod == nil && refusal.Permanent:
		c.fail(refusal.Message)
	case pod == nil:
		var err error
		if c.Wanted[request.Name], err = pods.BuildCollector(request); err != nil {
			c.fail(err.Error())
		}
		c.busy = c.busy || err == nil
	case !pods.HasEnded(pod):
		c.busy = true
	default:
		c.readOutcome(pod, batch, facts)
	}
}

// podName changes with the work, with each manual retry, and at the workflow's deletion, when what has failed is tried once more.
func (c *Collector) podName(request pods.Collection) string {
	const longestStem = 200
	wf, hash := c.Workflow, fnv.New32a()
	_, _ = fmt.Fprint(hash, wf.UID, wf.Annotations[api.AnnotationRun], wf.DeletionTimestamp != nil, vars.JSON(request.Artifacts), vars.JSON(request.Settings), request.PodSpecPatch)
	return fmt.Sprintf("%s-artgc-%d", strings.TrimRight(wf.Name[:min(len(wf.Name), longestStem)], ".-"), hash.Sum32())
}

func (c *Collector) readOutcome(pod *corev1.Pod, batch []entry, facts []decision.Fact) {
	outcome := pods.Collected(pod)
	for i, e := range batch {
		if outcome.Saved(i) {
			c.markDeleted(e)
			c.Log.Add(decision.Collect, e.node, slices.Concat(facts, c.factsOf(e))...).
				Say("the artifact %s is deleted from %s", e.Name, e.InRepository(c.Workflow.Repository()))
		} else {
			c.fail(fmt.Sprintf("%s (pod %s)", cmp.Or(outcome.Problem, pod.Status.Message, "the pod ended without a report"), pod.Name))
		}
	}
}

func (c *Collector) factsOf(e entry) []decision.Fact {
	afterRetry := c.Workflow.Annotations[api.AnnotationRun] != "" && c.Policy.For(e.Artifact).Strategy == api.CollectOnCompletion
	inline := e.node != nil && e.node.TemplateName == "" && e.node.TemplateRef == nil
	return []decision.Fact{decision.AfterRetry.If(afterRetry), decision.Removed.If(e.node == nil), decision.Inline.If(inline)}
}

func (c *Collector) fail(problem string) {
	c.failure = cmp.Or(c.failure, "artifacts could not be deleted: "+problem)
}

func (c *Collector) markDeleted(e entry) {
	if e.node == nil {
		status := &c.Workflow.Status.ArtifactGC
		if status.Discarded = slices.DeleteFunc(slices.Clone(status.Discarded), func(a api.Artifact) bool { return samePlace(a, e.Artifact) }); len(status.Discarded) == 0 {
			status.Discarded = nil
		}
		return
	}
	outputs := *e.node.Outputs
	outputs.Artifacts = slices.Clone(outputs.Artifacts)
	outputs.Artifacts.Get(e.Name).Deleted, e.node.Outputs = true, &outputs
}
