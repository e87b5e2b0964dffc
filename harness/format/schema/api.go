package schema

import (
	_ "embed"
	"maps"
	"reflect"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/wfconform/wfconform/harness/format"
)

// WorkflowAPI is the apiVersion of Workflows and their templates.
const WorkflowAPI = "argoproj.io/v1alpha1"

// WorkflowKinds names the definition of each kind of WorkflowAPI that holds a workflow's spec.
var WorkflowKinds = map[string]string{
	"Workflow": "Workflow", "WorkflowTemplate": "Workflow", "ClusterWorkflowTemplate": "Workflow", "CronWorkflow": "CronWorkflow",
}

//go:embed workflow.yaml
var workflowFile []byte

// WorkflowDefinitions are those of workflow.yaml, and of the types of Kubernetes that it uses.
func WorkflowDefinitions() Definitions {
	documents, err := format.Parse("workflow.yaml", workflowFile)
	if err != nil {
		panic(err)
	}
	d := NewDefinitions()
	for _, root := range []any{corev1.Pod{}, corev1.PersistentVolumeClaim{}, policyv1.PodDisruptionBudgetSpec{}} {
		d.Add(reflect.TypeOf(root))
	}
	for name, definition := range documents[0].At("definitions").Entries() {
		d[name.String()] = definition.Value()
		// In JSON Schema, an object that refuses unknown fields cannot be extended.
		if base := definition.At("extends").String(); base != "" {
			maps.Copy(d.Properties(name.String()), d.Properties(base))
			delete(d[name.String()].(JSON), "extends")
		}
	}
	return d
}

// compiled holds every definition that has been asked for. Each kind of Kubernetes is a resource of its own.
var compiled struct {
	sync.Mutex
	compiler *jsonschema.Compiler
	added    map[string]bool
}

func compile(resource, name string, define func() Definitions) Schema {
	compiled.Lock()
	defer compiled.Unlock()
	if compiled.compiler == nil {
		compiled.compiler, compiled.added = jsonschema.NewCompiler(), map[string]bool{}
		compiled.compiler.DefaultDraft(jsonschema.Draft7)
	}
	url := "schema:///" + resource
	if !compiled.added[url] {
		// It refuses only a second resource with one URL.
		_ = compiled.compiler.AddResource(url, JSON{"definitions": JSON(define())})
		compiled.added[url] = true
	}
	return Schema{compiled.compiler.MustCompile(url + "#/definitions/" + name)}
}

// Named is one of WorkflowDefinitions, such as Spec, Node or core.v1.Container.
func Named(name string) Schema { return compile("workflow", name, WorkflowDefinitions) }

// Manifest describes one of WorkflowKinds or a kind that Kubernetes has. Any other kind may hold anything.
func Manifest(apiVersion, kind string) Schema {
	if name := WorkflowKinds[kind]; name != "" && apiVersion == WorkflowAPI {
		return Named(name)
	}
	object, err := scheme.Scheme.New(runtimeschema.FromAPIVersionAndKind(apiVersion, kind))
	if err != nil {
		return Schema{}
	}
	t := reflect.TypeOf(object).Elem()
	return compile(NameOf(t), NameOf(t), func() Definitions {
		d := NewDefinitions()
		d.Add(t)
		return d
	})
}
