package cleanup

import (
	"testing"

	"github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic/fake"
)

func TestOnlyAnEngineThatGoesLosesItsFinalizers(t *testing.T) {
	const artifacts, status, clusters = "workflows.argoproj.io/artifact-gc", "workflows.argoproj.io/status", "example.test/network"
	deleted := func(apiVersion, kind, namespace, name, label string, finalizers ...string) *unstructured.Unstructured {
		made := &unstructured.Unstructured{Object: map[string]any{"apiVersion": apiVersion, "kind": kind}}
		made.SetNamespace(namespace)
		made.SetName(name)
		made.SetLabels(map[string]string{label: "a"})
		made.SetFinalizers(finalizers)
		made.SetDeletionTimestamp(new(metav1.Now()))
		return made
	}
	workflow := func(namespace, name, label string) *unstructured.Unstructured {
		return deleted("argoproj.io/v1alpha1", "Workflow", namespace, name, label, artifacts)
	}
	namespace := object{deleted("v1", "Namespace", "", "flows", RunLabel), schema.GroupVersionResource{Version: "v1", Resource: "namespaces"}}
	crd := object{deleted("v1", "CustomResourceDefinition", "", "workflows.argoproj.io", RunLabel), schema.GroupVersionResource{Resource: "customresourcedefinitions"}}
	crd.Object["spec"] = map[string]any{
		"group": "argoproj.io", "names": map[string]any{"plural": "workflows"}, "versions": []any{map[string]any{"name": "v1alpha1", "served": true}},
	}
	theirs := workflow("flows", "theirs", "team")
	theirs.SetDeletionTimestamp(nil)

	for name, c := range map[string]struct {
		removed []object
		more    []runtime.Object
		held    []string
	}{
		"an engine that stays":  {held: []string{"ours", "copy", "elsewhere", status, clusters}},
		"all that a run made":   {removed: []object{crd, namespace}, held: []string{clusters}},
		"a CRD made by a hook":  {removed: []object{namespace}, held: []string{"elsewhere", clusters}},
		"a CRD that others use": {[]object{crd, namespace}, []runtime.Object{theirs}, []string{"theirs", "copy", "elsewhere", status, clusters}},
	} {
		g := gomega.NewWithT(t)
		f := finder{dynamic: fake.NewSimpleDynamicClient(runtime.NewScheme(), append(c.more,
			workflow("flows", "ours", RunLabel), workflow("flows", "copy", "team"), workflow("other", "elsewhere", "team"),
			deleted("v1", "Pod", "flows", "step", "workflows.argoproj.io/workflow", status, clusters))...)}
		g.Expect(f.remove(t.Context(), c.removed, func(string) {}) != nil).To(gomega.Equal(c.more != nil), name)
		pod, err := f.dynamic.Resource(podKind).Namespace("flows").Get(t.Context(), "step", metav1.GetOptions{})
		g.Expect(err).NotTo(gomega.HaveOccurred())
		list, err := f.dynamic.Resource(workflowKind).List(t.Context(), metav1.ListOptions{})
		g.Expect(err).NotTo(gomega.HaveOccurred())
		held := pod.GetFinalizers()
		for _, item := range list.Items {
			if len(item.GetFinalizers()) > 0 {
				held = append(held, item.GetName())
			}
		}
		g.Expect(held).To(gomega.ConsistOf(c.held), name)
	}
}
