package live

import (
	"context"
	"testing"
	"time"

	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	dynamicfake "k8s.io/client-go/dynamic/fake"
	clienttesting "k8s.io/client-go/testing"

	"github.com/wfconform/wfconform/harness/scenario"
)

func TestOtherKindsAreRecordedWhereTheyMayBeWatched(t *testing.T) {
	configMaps, kind := schema.GroupVersionResource{Version: "v1", Resource: "configmaps"}, schema.GroupVersionKind{Version: "v1", Kind: "ConfigMap"}
	named := func(name string) *unstructured.Unstructured {
		object := &unstructured.Unstructured{}
		object.SetGroupVersionKind(kind)
		object.SetName(name)
		return object
	}
	mapper := meta.NewDefaultRESTMapper([]schema.GroupVersion{kind.GroupVersion()})
	mapper.Add(kind, meta.RESTScopeNamespace)
	for _, mayWatch := range []bool{true, false} {
		g, events := gomega.NewWithT(t), watch.NewFakeWithChanSize(3, false)
		server := dynamicfake.NewSimpleDynamicClientWithCustomListKinds(runtime.NewScheme(), map[schema.GroupVersionResource]string{configMaps: "ConfigMapList"})
		server.PrependWatchReactor("*", clienttesting.DefaultWatchReactor(events, nil))
		events.Add(named("notes-other"))
		events.Add(named("notes-token"))
		events.Delete(named("notes-token"))

		n := &Namespace{connection: &connection{namespace: "n", dynamic: server, mapper: mapper}, stages: map[string]*stage{}, rights: map[right]bool{}}
		for _, needed := range rightsTo(configMaps, "create", "delete", "list", "watch") {
			n.rights[needed] = mayWatch || needed.verb != "watch"
		}
		s := &stage{connection: n.connection, shared: n, token: "token", inbox: newInbox()}
		n.admit(s)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		creator := &scenario.Scenario{Manifests: []scenario.Manifest{{Unstructured: named("notes")}}}
		g.Expect(n.Lacks(ctx, creator)).To(gomega.BeEmpty())
		g.Expect(s.followOthers(ctx, creator)).To(gomega.Succeed())

		lacking, err := n.Lacks(ctx, &scenario.Scenario{Go: &scenario.GoSpec{Observes: []string{"ConfigMap"}}})
		if !mayWatch {
			g.Expect(lacking, err).To(gomega.Equal("the right to watch configmaps in the namespace n"))
			g.Expect(server.Actions()).To(gomega.BeEmpty())
			continue
		}
		g.Expect(lacking, err).To(gomega.BeEmpty())
		for _, deleted := range []bool{false, true} {
			g.Expect(s.Next(ctx, time.Minute)).To(gomega.And(gomega.HaveField("Object.GetName()", "notes-token"), gomega.HaveField("Deleted", deleted)))
		}
	}
}
