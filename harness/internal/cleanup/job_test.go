package cleanup

import (
	"testing"

	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic/fake"
)

func named(apiVersion, kind, namespace, name string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": apiVersion, "kind": kind, "metadata": map[string]any{"namespace": namespace, "name": name}}}
}

func TestAJobIsSparedWhileItGoesOrHoldsAReport(t *testing.T) {
	g, over := gomega.NewWithT(t), named("batch/v1", "Job", "team", JobName("over"))
	over.Object["status"] = map[string]any{"conditions": []any{map[string]any{"type": "Complete", "status": "True"}}}
	f := finder{dynamic: fake.NewSimpleDynamicClient(runtime.NewScheme(), named("batch/v1", "Job", "team", JobName("going")), over)}
	var keepers []object
	for _, id := range []string{"going", "over", "deleted"} {
		keeper := named("v1", "Pod", "team", JobName(id))
		keeper.SetLabels(map[string]string{RunLabel: id})
		keepers = append(keepers, object{keeper, schema.GroupVersionResource{Resource: "pods"}})
	}
	for isNamed, wanted := range map[bool]map[string]bool{false: {"deleted": true}, true: {"over": true, "deleted": true}} {
		ended := map[string]bool{"going": true, "over": true, "deleted": true}
		f.spareJobs(t.Context(), keepers, ended, isNamed, func(string) {})
		g.Expect(ended).To(gomega.Equal(wanted))
	}
}

func TestATryIsPartOfItsOwnShardAlone(t *testing.T) {
	g, try := gomega.NewWithT(t), NewTry("team", "job", 10).ID
	for id, isPart := range map[string]bool{try: true, "job-10": true, "job": true, "job-1": false, "jo": false} {
		g.Expect(isPartOf(try, id)).To(gomega.Equal(isPart), id)
	}
}
