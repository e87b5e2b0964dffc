package cleanup

import (
	"testing"
	"time"

	"github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic/fake"
)

func TestOnlyWhatWasMadeForAPlayIsTakenForIts(t *testing.T) {
	at := func(namespace, name string, second int64) *unstructured.Unstructured {
		made := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": "ConfigMap"}}
		made.SetNamespace(namespace)
		made.SetName(name)
		made.SetCreationTimestamp(metav1.NewTime(time.Unix(second, 0)))
		return made
	}
	owned := at("team", "create-bcdfghj-owned", 9)
	owned.SetOwnerReferences([]metav1.OwnerReference{{Name: "other"}})
	f := finder{home: "team", dynamic: fake.NewSimpleDynamicClient(runtime.NewScheme(),
		at("team", "create-bcdfghj-out", 5), at("team", "settings-bcdfghj", 9),
		owned, at("team", "older-bcdfghj", 4), at("other", "settings-bcdfghj", 9), at("team", "xbcdfghj", 9), at("team", "my-nightly", 9),
	)}
	workflows := schema.GroupVersionResource{Resource: "workflows"}
	gomega.NewWithT(t).Expect(f.madeFor(t.Context(), []object{{at("team", "create-bcdfghj", 5), workflows}, {at("team", "a-nightly", 5), workflows}})).
		To(gomega.ConsistOf(gomega.HaveField("GetName()", "create-bcdfghj-out"), gomega.HaveField("GetName()", "settings-bcdfghj")))
}
