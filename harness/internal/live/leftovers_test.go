package live

import (
	"testing"

	"github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	dynamicfake "k8s.io/client-go/dynamic/fake"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

func TestOnlyWhatNobodyElseRemovesIsLeftOver(t *testing.T) {
	g, record := gomega.NewWithT(t), replay.NewRecorder(history.Header{})
	see := func(kind, name string, deleted bool, owners ...metav1.OwnerReference) {
		object := &unstructured.Unstructured{}
		object.SetKind(kind)
		object.SetName(name)
		object.SetUID(types.UID(name))
		object.SetOwnerReferences(owners)
		g.Expect(record.Observe(0, object, deleted)).To(gomega.Succeed())
	}
	see("ConfigMap", "cache", false)
	see("ConfigMap", "gone", true)
	see("ConfigMap", "owned", false, metav1.OwnerReference{Name: "w"})
	see("Secret", "of-another-kind", false)
	s := &stage{observed: map[string]dynamic.ResourceInterface{"ConfigMap": dynamicfake.NewSimpleDynamicClient(runtime.NewScheme()).Resource(pods)}}
	left := s.leftovers(record.State)
	g.Expect(left).To(gomega.HaveLen(1))
	g.Expect(left[0].name).To(gomega.Equal("cache"))
}
