package core

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/deadlines"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/params"
	"github.com/wfconform/wfconform/engine/internal/library"
	"github.com/wfconform/wfconform/engine/internal/reuse"
	"github.com/wfconform/wfconform/engine/internal/validate"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// startError says why a workflow cannot start, although its spec may be valid.
type startError struct{ message string }

func (e *startError) Error() string { return e.message }

// load prepares the spec, and starts a new or retried workflow. It reports whether the workflow can run.
func (p *pass) load() bool {
	if problem := p.wf.Status.Malformed; problem != "" {
		p.wf.Status.Malformed = ""
		p.conclude(api.Error, "cannot decode status: "+problem)
		return false
	}
	if p.in.Unstorable != "" {
		p.conclude(api.Error, "cannot store the workflow's status: "+p.in.Unstorable)
		return false
	}
	err := p.loadSpec()
	if err == nil {
		p.Templates = library.New(p.Spec, &p.wf.Status, p.source.spec)
		p.Templates.Reuse = p.Reuse
		if p.Spec.Unsupported != nil {
			err = p.checkSupport()
		} else {
			err = p.loadGlobals()
		}
	}
	if err == nil && p.wf.Status.Phase != api.Running {
		err = p.start()
	}
	if err != nil {
		p.refuse(err)
	}
	p.Deadlines = deadlines.Workflow{Clock: p.clock, Spec: p.Spec, StartedAt: p.wf.Status.StartedAt.Time}
	return p.wf.Status.Phase == api.Running
}

func (p *pass) checkSupport() error {
	return validate.Supported(p.wf.Name, p.Spec, p.Templates, p.Evaluator)
}

func (p *pass) loadGlobals() (err error) {
	p.Globals, err = params.NewGlobals(p.wf, p.Spec, p.in.Now, p.Evaluator, p.source.localConfigMap, p.Reuse)
	return err
}

func (p *pass) loadSpec() error {
	own, err := p.decodeSpec(p.wf.Spec, "spec")
	if err != nil || own.WorkflowTemplateRef == nil {
		p.Spec = own
		return err
	}
	stored, unsupported := p.wf.Status.StoredSpec, own.Unsupported
	if len(stored) == 0 {
		if stored, unsupported, err = p.mergeSpec(own); err != nil {
			return err
		}
		// This freezes it, so that later edits to the WorkflowTemplate do not reach this run. It is not frozen with a part left out.
		if len(unsupported) == 0 {
			p.wf.Status.StoredSpec = stored
		}
	}
	if p.Spec, err = p.decodeSpec(stored, own.WorkflowTemplateRef.Name+".spec"); err != nil {
		return err
	}
	p.Spec.Shutdown, p.Spec.Suspend = own.Shutdown, p.Spec.Suspend || own.Suspend
	p.Spec.Unsupported = slices.Concat(unsupported, p.Spec.Unsupported)
	return nil
}

// decodeSpec returns a spec whose own fields may be changed. What they point to is shared.
func (p *pass) decodeSpec(raw json.RawMessage, path string) (*api.Spec, error) {
	spec, err := reuse.Of(p.Reuse, reuse.BytesOf(raw), func() (*api.Spec, error) { return api.DecodeSpec(raw, path) })
	if spec != nil {
		spec = new(*spec)
	}
	return spec, err
}

// mergeSpec lays the workflow's spec over the referenced one, and lists the fields that the result lacks.
func (p *pass) mergeSpec(own *api.Spec) (merged json.RawMessage, unsupported []string, err error) {
	if len(own.Templates) > 0 {
		return nil, nil, errors.New("spec.templates is an invalid field if the workflow has a workflowTemplateRef")
	}
	ref := own.WorkflowTemplateRef
	resource, label := "workflowtemplates", api.LabelWorkflowTemplate
	if ref.ClusterScope {
		resource, label = "clusterworkflowtemplates", api.LabelClusterWorkflowTemplate
	}
	raw := p.source.spec(ref.Name, ref.ClusterScope)
	if raw == nil {
		return nil, nil, &startError{fmt.Sprintf("%s.%s %q not found", resource, api.Group, ref.Name)}
	}
	referenced, err := api.DecodeSpec(raw, ref.Name+".spec")
	if err != nil {
		return nil, nil, err
	}
	if len(validation.IsValidLabelValue(ref.Name)) == 0 {
		metav1.SetMetaDataLabel(&p.wf.ObjectMeta, label, ref.Name)
	}
	frozen := *own
	frozen.Suspend, frozen.Shutdown = false, "" // these are read from the workflow each time
	if merged, err = library.MergeSpec(*referenced, frozen); err == nil {
		merged, err = library.KeepUnsupported(merged, raw, referenced.Templates)
	}
	return merged, slices.Concat(own.Unsupported, referenced.Unsupported), err
}

func (p *pass) start() error {
	templates, err := validate.Workflow(p.wf.ObjectMeta, p.Spec, p.Templates, p.Evaluator)
	err = cmp.Or(p.checkSupport(), err)
	if err != nil {
		p.refuse(err, decision.NoTurn.If(!p.locks.HasTurn(p.in.Settings.Parallelism)))
		return nil
	}
	if err := p.chooseRepository(); err != nil {
		return err
	}
	if err := applyMetadata(p.wf, p.Spec.WorkflowMetadata, p.Globals.Scope); err != nil {
		return &startError{err.Error()}
	}
	if err := p.loadGlobals(); err != nil || !p.admitWorkflow() { // the labels have changed
		return err
	}
	p.wf.Status.Message = ""
	if status := &p.wf.Status; status.StartedAt.IsZero() {
		status.StartedAt = p.Tree.Now
		metav1.SetMetaDataAnnotation(&p.wf.ObjectMeta, api.AnnotationPodNameFormat, cmp.Or(p.in.Settings.PodNames, api.PodNamesV2))
		p.Log.Add(decision.Start, nil).Say("the workflow started")
	} else {
		metav1.SetMetaDataAnnotation(&p.wf.ObjectMeta, api.AnnotationRun, strconv.Itoa(runOf(p.wf)+1))
		p.pods = newPodSet(p.wf, p.in.Pods, nil, p.Reuse)
		p.Log.Add(decision.Start, nil, decision.AfterRetry).Say("the workflow started again after a manual retry")
	}
	if p.Spec.PodDisruptionBudget != nil {
		p.Log.Add(decision.Budget, nil, decision.Waited.If(p.wf.Status.Phase == api.Pending), decision.AfterRetry.If(runOf(p.wf) > 0))
	}
	setPhase(p.wf, api.Running)
	p.reportSpec(templates)
	return p.loadGlobals()
}

// reportSpec says which fields have no effect, and in which formats the creation time is read.
func (p *pass) reportSpec(templates []*library.Template) {
	if p.Spec.Metrics != nil || slices.ContainsFunc(templates, func(t *library.Template) bool { return t.Metrics != nil }) {
		p.Log.Add(decision.Note, nil).Say("metrics is accepted, but the reference engine emits no metrics")
	}
	p.reportStray("spec.podMetadata", p.Spec.PodMetadata)
	p.reportSingularLocks("spec", p.Spec.Synchronization)
	if added := p.Spec.WorkflowMetadata; added != nil {
		p.reportStray("spec.workflowMetadata", added.Metadata)
	}
	text := string(p.wf.Spec) + string(p.wf.Status.StoredSpec)
	for _, t := range templates {
		if t.Resources != nil {
			p.Log.Add(decision.Note, nil).Say("templates.%s.resources has no effect, as on Argo: put it under container or script, or use podResources", t.Name)
		}
		p.reportStray("templates."+cmp.Or(t.Name, "inline")+".metadata", t.Metadata)
		p.reportSingularLocks("templates."+cmp.Or(t.Name, "inline"), t.Synchronization)
		if t.Scope != library.Local(p.wf.Name) {
			text += vars.JSON(t.Template)
		}
	}
	for _, directive := range params.TimeFormats(text) {
		p.Log.Add(decision.TimeFormat, nil, decision.Fact("%"+directive))
	}
}

func (p *pass) reportStray(path string, metadata api.Metadata) {
	for _, field := range metadata.Stray() {
		p.Log.Add(decision.Note, nil).Say("%s.%s has no effect, as on Argo: only labels and annotations can be set there", path, field)
	}
}

// runOf returns the number of manual retries before an object's run.
func runOf(object metav1.Object) int {
	run, _ := strconv.Atoi(object.GetAnnotations()[api.AnnotationRun]) // absent means 0
	return run
}
