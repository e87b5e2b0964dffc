package replay

import (
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
)

// Pod is the latest revision of a Pod, with the moments of its life.
type Pod struct {
	UID, Name string
	// Workflow and Node are the full names of what the pod runs for.
	Workflow, Node string
	Phase          history.Phase
	// Auxiliary reports a pod that runs no step's containers, such as one that sends HTTP requests. An engine may have any number.
	Auxiliary bool
	// agent reports one whose work is the requests of HTTP and plugin nodes.
	agent bool
	// Held reports that the pod's command waits for the ReleaseFile.
	Held bool
	// ReadOnlyTemp reports that its main container cannot write beside the ReleaseFile.
	ReadOnlyTemp bool
	// Parked reports that the pod selects the NowhereLabel, or has the UnpullableImage.
	Parked bool
	// PullFailed reports that the node has tried to pull the UnpullableImage.
	PullFailed bool
	// Dismissed reports the label by which the engine says that it is done with the pod.
	Dismissed bool
	// Grace is its termination grace period.
	Grace time.Duration
	// ExitCode and ExitReason are the main container's, once it has exited.
	ExitCode   int
	ExitReason string
	// Stuck says why the cluster is not running an unfinished pod, and Starting that this is only its usual start.
	Stuck    string
	Starting bool
	// Unprovided is the volume or the feature for want of which it has not started.
	Unprovided string
	// StartFault is why the runtime could not start a container, unless it was for want of its program.
	StartFault string
	// Containers names the containers that have run, and so have logs. Running names those that still do.
	Containers, Running []string

	// Each is nil until it happens. Started and Exited are the main container's.
	Created, Started, Exited, Ended, Deleted *history.Moment
	// Hold is when the scenario itself kept the pod from starting, by parking it or in an init container, or nil.
	Hold *Hold
	// Gone reports that the object no longer exists.
	Gone bool

	// nowhere reports the NowhereLabel.
	nowhere bool
	// heldInits names the init containers that wait for the ReleaseFile.
	heldInits []string
}

// Live reports whether the pod may still do work.
func (p *Pod) Live() bool { return p.Ended == nil && p.Deleted == nil }

// Working reports whether the pod's main container is running.
func (p *Pod) Working() bool { return p.Live() && p.Started != nil && p.Exited == nil }

func (p *Pod) update(object map[string]any, change *history.Change, seen sighting) {
	var meta metadata
	var status podStatus
	// The API server has validated both.
	_, _ = decode(object["metadata"], &meta), decode(object["status"], &status)
	labels, annotations := field(object, "metadata", "labels"), field(object, "metadata", "annotations")
	p.Name, p.Phase = meta.Name, status.Phase
	p.Workflow, p.Node = textAt(labels, Prefix+"workflow"), textAt(annotations, Prefix+"node-name")
	p.agent = textAt(labels, Prefix+"component") == "agent"
	p.Auxiliary = p.Node == "" || p.agent
	p.Dismissed = textAt(labels, Prefix+"completed") == "true"
	if p.Created == nil {
		p.Created = seen.byCluster(meta.CreationTimestamp)
		p.readSpec(field(object, "spec"))
	}
	p.updateContainers(&status, seen)
	p.updateStuck(&status)
	p.updateHold(seen.at)
	p.Gone = change.Deleted
	if p.Deleted == nil && (change.Deleted || !meta.DeletionTimestamp.IsZero()) {
		p.Deleted = seen.unstamped()
	}
}

func (p *Pod) updateContainers(status *podStatus, seen sighting) {
	var lastExit time.Time
	p.Containers, p.Running, p.Parked, p.PullFailed = nil, nil, p.nowhere, false
	for _, container := range append(status.InitContainerStatuses, status.ContainerStatuses...) {
		state := container.State
		if state.Waiting != nil && strings.Contains(state.Waiting.Message, UnpullableImage) {
			p.Parked, p.PullFailed = true, true
		}
		if state.Running != nil {
			p.Running = append(p.Running, container.Name)
		}
		if state.Running != nil || state.Terminated != nil {
			p.Containers = append(p.Containers, container.Name)
		}
		if state.Terminated != nil && state.Terminated.FinishedAt.After(lastExit) {
			lastExit = state.Terminated.FinishedAt
		}
		if end := state.Terminated; end != nil && end.Reason == "StartError" && !strings.Contains(end.Message, "exec: ") {
			p.StartFault = end.Message
		}
		if container.Name == MainContainer {
			p.updateMain(state, seen)
		}
	}
	if p.Ended == nil && p.Phase.Final() {
		p.Ended = seen.byCluster(lastExit)
	}
}

func (p *Pod) updateMain(state containerState, seen sighting) {
	if p.Started == nil && state.Running != nil {
		p.Started = seen.byCluster(state.Running.StartedAt)
	}
	if p.Exited != nil || state.Terminated == nil {
		return
	}
	if p.Started == nil && state.Terminated.StartedAt.Unix() > 0 {
		p.Started = seen.byCluster(state.Terminated.StartedAt)
	}
	p.Exited = seen.byCluster(state.Terminated.FinishedAt)
	p.ExitCode, p.ExitReason = int(state.Terminated.ExitCode), state.Terminated.Reason
}

// StandsBy reports a pod that sends the requests of a Workflow which has none under way. Nothing waits for it.
func (s *State) StandsBy(pod *Pod) bool {
	workflow := s.Named(pod.Workflow)
	if !pod.agent || workflow == nil {
		return false
	}
	for _, node := range workflow.Nodes {
		if (node.Type == "HTTP" || node.Type == "Plugin") && !node.Phase.Final() {
			return false
		}
	}
	return true
}
