package schema

import (
	_ "embed"
	"maps"
	"reflect"
	"regexp"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
)

// WorkflowAPI is the apiVersion of Workflows and their templates.
const WorkflowAPI = "argoproj.io/v1alpha1"

//go:embed workflow.txt
var workflowTable string

var workflowTypes = sync.OnceValue(func() table { return readTable(workflowTable) })

// WorkflowKinds gives the shapes of the kinds of WorkflowAPI that hold a workflow's spec.
func WorkflowKinds() map[string]*Shape {
	types := workflowTypes()
	return map[string]*Shape{
		"Workflow": types["Workflow"], "WorkflowTemplate": types["Workflow"], "ClusterWorkflowTemplate": types["Workflow"],
		"CronWorkflow": types["CronWorkflow"],
	}
}

// WorkflowSpec is the shape of a Workflow's spec.
func WorkflowSpec() *Shape { return workflowTypes()["Spec"] }

// Container is the shape of a template's container.
func Container() *Shape { return workflowTypes()["v1.Container"] }

// Manifest is the shape of one of WorkflowKinds or of a kind that Kubernetes has. Any other kind may hold anything.
func Manifest(apiVersion, kind string) *Shape {
	if known := WorkflowKinds()[kind]; known != nil && apiVersion == WorkflowAPI {
		return known
	}
	if object, err := scheme.Scheme.New(schema.FromAPIVersionAndKind(apiVersion, kind)); err == nil {
		return Of(reflect.TypeOf(object))
	}
	return &Shape{Form: Any}
}

// table holds shapes by the names that workflow.txt gives them.
type table map[string]*Shape

var tableEntry = regexp.MustCompile(`(?m)^\w.*(\n .*)*`)

func readTable(text string) table {
	types, kubernetes := table{"scalar": {Form: Scalar}, "any": {Form: Any}}, reflected{}
	for name, example := range map[string]any{"": "", "int": 0, "bool": false} {
		types[name] = &Shape{Form: Scalar, Type: reflect.TypeOf(example)}
	}
	for _, root := range []any{corev1.Pod{}, corev1.PersistentVolumeClaim{}, policyv1.PodDisruptionBudgetSpec{}, metav1.ObjectMeta{}} {
		kubernetes.of(reflect.TypeOf(root))
	}
	for _, object := range kubernetes {
		types[object.Name] = object
	}
	entries := tableEntry.FindAllString(text, -1)
	for _, entry := range entries {
		name := strings.Fields(entry)[0]
		types[name] = &Shape{Form: Object, Name: "workflow." + name, Fields: map[string]Field{}}
	}
	for _, entry := range entries {
		words := strings.Fields(entry)
		for _, word := range words[1:] {
			if base, inherits := strings.CutPrefix(word, "+"); inherits {
				maps.Copy(types[words[0]].Fields, types[base].Fields)
			} else {
				name, notation, _ := strings.Cut(word, ":")
				types[words[0]].Fields[name] = Field{Shape: types.read(notation)}
			}
		}
	}
	return types
}

func (t table) read(notation string) *Shape {
	if element, isList := strings.CutPrefix(notation, "[]"); isList {
		return &Shape{Form: List, Element: t.read(element)}
	}
	if element, isMap := strings.CutPrefix(notation, "{}"); isMap {
		return &Shape{Form: Map, Element: t.read(element)}
	}
	if t[notation] == nil {
		panic("workflow.txt has no type " + notation)
	}
	return t[notation]
}
