// Package api holds the part of the argoproj.io/v1alpha1 API that the reference engine implements.
//
// The spec types list only implemented fields. A spec stays raw JSON until [Decode] reads it, and Decode names every
// field that the types lack. Nothing that has such a field runs, so adding a field here is a promise to honour it.
package api

// The API group and version.
const (
	Group      = "argoproj.io"
	Version    = "v1alpha1"
	APIVersion = Group + "/" + Version
)

// Labels and annotations, named as Argo names them.
const (
	LabelPhase                   = "workflows.argoproj.io/phase"
	LabelCompleted               = "workflows.argoproj.io/completed"
	LabelWorkflow                = "workflows.argoproj.io/workflow"
	LabelComponent               = "workflows.argoproj.io/component"
	LabelOnExit                  = "workflows.argoproj.io/on-exit"
	LabelWorkflowTemplate        = "workflows.argoproj.io/workflow-template"
	LabelClusterWorkflowTemplate = "workflows.argoproj.io/cluster-workflow-template"
	LabelResubmittedFrom         = "workflows.argoproj.io/resubmitted-from-workflow"
	LabelArchivingStatus         = "workflows.argoproj.io/workflow-archiving-status"
	LabelConfigMapType           = "workflows.argoproj.io/configmap-type"
	AnnotationNodeID             = "workflows.argoproj.io/node-id"
	AnnotationNodeName           = "workflows.argoproj.io/node-name"
	AnnotationPodNameFormat      = "workflows.argoproj.io/pod-name-format"
	AnnotationScheduledTime      = "workflows.argoproj.io/scheduled-time"
	AnnotationDisplayName        = "workflows.argoproj.io/display-name"
)

// AnnotationRun counts manual retries, on a Workflow and on its pods. A retry reuses pod names,
// and this tells a pod of the failed run from its replacement. It is absent on the first run.
const AnnotationRun = "wfconform.local/run"

// MainContainer is the name of the user's container in every pod.
const MainContainer = "main"
