package core

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/library"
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
		p.mountClaims()
		p.templates = library.New(p.spec, &p.wf.Status, p.fetchSpec)
		err = p.loadGlobals()
	}
	if err == nil && p.wf.Status.Phase != api.Running {
		err = p.start()
	}
	if err != nil {
		p.refuse(err)
	}
	return p.wf.Status.Phase == api.Running
}

func (p *pass) loadSpec() error {
	own, err := api.Decode[api.Spec](p.wf.Spec, "spec")
	if err != nil || own.WorkflowTemplateRef == nil {
		p.spec = own
		return err
	}
	if len(p.wf.Status.StoredSpec) == 0 {
		if err := p.storeSpec(own); err != nil {
			return err
		}
	}
	if p.spec, err = api.Decode[api.Spec](p.wf.Status.StoredSpec, "status.storedWorkflowTemplateSpec"); err != nil {
		return err
	}
	p.spec.Shutdown, p.spec.Suspend = own.Shutdown, p.spec.Suspend || own.Suspend
	return nil
}

// storeSpec freezes the referenced spec, so that later edits to the WorkflowTemplate do not reach this run.
func (p *pass) storeSpec(own *api.Spec) error {
	if len(own.Templates) > 0 {
		return errors.New("spec.templates is an invalid field if the workflow has a workflowTemplateRef")
	}
	ref := own.WorkflowTemplateRef
	resource, label := "workflowtemplates", api.LabelWorkflowTemplate
	if ref.ClusterScope {
		resource, label = "clusterworkflowtemplates", api.LabelClusterWorkflowTemplate
	}
	raw := p.fetchSpec(ref.Name, ref.ClusterScope)
	if raw == nil {
		return &startError{fmt.Sprintf("%s.%s %q not found", resource, api.Group, ref.Name)}
	}
	referenced, err := api.Decode[api.Spec](raw, ref.Name+".spec")
	if err != nil {
		return err
	}
	if len(validation.IsValidLabelValue(ref.Name)) == 0 {
		metav1.SetMetaDataLabel(&p.wf.ObjectMeta, label, ref.Name)
	}
	frozen := *own
	frozen.Suspend, frozen.Shutdown = false, "" // these are read from the workflow each time
	p.wf.Status.StoredSpec, err = library.MergeSpec(*referenced, frozen)
	return err
}

func (p *pass) start() error {
	templates, err := validate.Workflow(p.wf.ObjectMeta, p.spec, p.templates, p.evaluator)
	if err != nil {
		p.compareInvalid()
		return err
	}
	simulated := p.simulatedFields(templates)
	if err := p.refuseOutsideSimulation(simulated); err != nil {
		return err
	}
	if err := p.applyMetadata(); err != nil {
		return &startError{err.Error()}
	}
	if err := p.loadGlobals(); err != nil || !p.admitWorkflow() { // the labels have changed
		return err
	}
	p.wf.Status.Message = ""
	if status := &p.wf.Status; status.StartedAt.IsZero() {
		status.StartedAt = p.stamp()
		metav1.SetMetaDataAnnotation(&p.wf.ObjectMeta, api.AnnotationPodNameFormat, cmp.Or(p.in.Settings.PodNames, api.PodNamesV2))
		p.decide(DecisionStart, "", "the workflow started")
	} else {
		metav1.SetMetaDataAnnotation(&p.wf.ObjectMeta, api.AnnotationRun, strconv.Itoa(runOf(p.wf)+1))
		p.sortPods()
		p.decide(DecisionStart, "", "the workflow started again after a manual retry")
	}
	p.setPhase(api.Running)
	p.noteIdleFields(templates, simulated)
	p.compareTimeFormats(templates)
	return p.loadGlobals()
}

func (p *pass) noteIdleFields(templates []*library.Template, simulated []simulatedField) {
	if p.spec.Metrics != nil || slices.ContainsFunc(templates, func(t *library.Template) bool { return t.Metrics != nil }) {
		p.decide(DecisionNote, "", "metrics is accepted, but the reference engine emits no metrics")
	}
	for _, field := range simulated {
		p.decide(DecisionNote, "", "%s is accepted only in a simulation: %s", field.path, field.effect)
	}
	for _, t := range templates {
		if t.Resources != nil {
			p.decide(DecisionNote, "", "templates.%s.resources has no effect, as on Argo: put it under container or script, or use podResources", t.Name)
		}
	}
}

func (p *pass) applyMetadata() error {
	if p.spec.WorkflowMetadata == nil {
		return nil
	}
	scope := p.globalScope()
	meta, err := vars.SubstituteIn(scope, p.spec.WorkflowMetadata.Metadata)
	if err != nil {
		return fmt.Errorf("workflowMetadata: %w", err)
	}
	labels := map[string]string{}
	maps.Copy(labels, meta.Labels)
	for key, source := range p.spec.WorkflowMetadata.LabelsFrom {
		value, err := scope.Eval(source.Expression)
		if err != nil {
			return fmt.Errorf("workflowMetadata.labelsFrom.%s: %w", key, err)
		}
		text, isText := value.(string)
		if !isText {
			return fmt.Errorf("workflowMetadata.labelsFrom.%s gives %v, which is not a string", key, value)
		}
		labels[key] = text
	}
	// The API server would refuse every write of a workflow with a bad key or value, so it could never end.
	for key, value := range labels {
		if problems := append(validation.IsQualifiedName(key), validation.IsValidLabelValue(value)...); len(problems) > 0 {
			return fmt.Errorf("workflowMetadata: invalid label %s=%s: %s", key, value, strings.Join(problems, "; "))
		}
		metav1.SetMetaDataLabel(&p.wf.ObjectMeta, key, value)
	}
	for key, value := range meta.Annotations {
		if problems := validation.IsQualifiedName(strings.ToLower(key)); len(problems) > 0 {
			return fmt.Errorf("workflowMetadata: invalid annotation %s: %s", key, strings.Join(problems, "; "))
		}
		metav1.SetMetaDataAnnotation(&p.wf.ObjectMeta, key, value)
	}
	return nil
}

// runOf returns the number of manual retries before an object's run.
func runOf(object metav1.Object) int {
	run, _ := strconv.Atoi(object.GetAnnotations()[api.AnnotationRun]) // absent means 0
	return run
}
