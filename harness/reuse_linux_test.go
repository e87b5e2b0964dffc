package harness

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/cluster/embedded"
	"github.com/wfconform/wfconform/harness/internal/deploy"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/programs/programstest"
	"github.com/wfconform/wfconform/harness/target"
)

// usersCluster stands in for a reused kind cluster, of which an installation sees only the API server.
type usersCluster struct {
	gomega.Gomega
	t       *testing.T
	cluster cluster.Cluster
	admin   client.Client
}

func newUsersCluster(t *testing.T) usersCluster {
	g, bin := gomega.NewWithT(t), programstest.Dir(t)
	started, err := embedded.Start(t.Context(), embedded.Options{Program: filepath.Join(bin, programs.Cluster), Sandbox: filepath.Join(bin, programs.Sandbox)})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	t.Cleanup(func() { g.Expect(started.Close(context.Background())).To(gomega.Succeed()) })
	admin, err := client.New(started.RESTConfig(), client.Options{})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return usersCluster{g, t, started, admin}
}

// install installs the reference engine as on kind, and with it a ConfigMap in a namespace of the user's.
func (u usersCluster) install(ctx context.Context, reuse, configMap string) (*environment, error) {
	dir := u.t.TempDir()
	for name, text := range map[string]string{
		"target.yaml": "{apiVersion: wfconform/v1, kind: Target, extends: reference, setup: {cluster: [map.yaml]}}",
		"map.yaml":    "{apiVersion: v1, kind: ConfigMap, metadata: {name: " + configMap + ", namespace: kube-public}, data: {a: ours}}",
	} {
		u.Expect(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)).To(gomega.Succeed())
	}
	t, err := target.Load(filepath.Join(dir, "target.yaml"), target.Options{Bin: programstest.Dir(u.t)})
	u.Expect(err).NotTo(gomega.HaveOccurred())
	plan, err := deploy.NewPlan(t, ownNamespace, true)
	u.Expect(err).NotTo(gomega.HaveOccurred())
	options := Options{Target: t, Cluster: Kind, Kind: KindOptions{Reuse: reuse}, Notify: func(text string) { u.t.Log(text) }}
	s := &environment{options: options, cluster: u.cluster}
	_, err = s.install(ctx, plan)
	return s, err
}

// contents tells the objects of the kinds that an installation has, each with its revision.
func (u usersCluster) contents() (told []string) {
	for apiVersion, kinds := range map[string][]string{
		"v1": {"Namespace", "ConfigMap", "ServiceAccount"}, "apps/v1": {"Deployment"}, "apiextensions.k8s.io/v1": {"CustomResourceDefinition"},
		"rbac.authorization.k8s.io/v1": {"Role", "RoleBinding", "ClusterRoleBinding", "ClusterRole"},
	} {
		for _, kind := range kinds {
			list := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": apiVersion, "kind": kind + "List"}}
			u.Expect(u.admin.List(u.t.Context(), list)).To(gomega.Succeed())
			for _, object := range list.Items {
				told = append(told, fmt.Sprint(kind, " ", object.GetNamespace(), "/", object.GetName(), " ", object.GetResourceVersion()))
			}
		}
	}
	return told
}

func TestAReusedClusterIsLeftAsItWasFound(t *testing.T) {
	u, ctx := newUsersCluster(t), t.Context()
	theirs := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "kube-public", Name: "theirs"}, Data: map[string]string{"a": "theirs"}}
	u.Expect(u.admin.Create(ctx, theirs)).To(gomega.Succeed())
	// The cluster's own controllers may still be filling its namespaces.
	var found []string
	u.Eventually(func() (before []string) {
		before, found = found, u.contents()
		return before
	}, "1m", "2s").Should(gomega.Satisfy(func(before []string) bool { return len(before) == len(found) }))
	refused := gomega.MatchError(gomega.ContainSubstring("what a reused cluster has is never changed"))

	t.Log("a run that is interrupted, and a second one beside it")
	interrupted, interrupt := context.WithCancel(ctx)
	defer interrupt()
	first, err := u.install(interrupted, "theirs", "ours")
	u.Expect(err).NotTo(gomega.HaveOccurred())
	u.Expect(u.contents()).To(gomega.ContainElements(gomega.HavePrefix("ClusterRoleBinding /wfconform-engine"), gomega.HavePrefix("ConfigMap kube-public/ours")))
	second, err := u.install(ctx, "theirs", "ours")
	u.Expect(err).To(refused)
	second.close()
	u.Expect(u.contents()).To(gomega.ContainElement(gomega.HavePrefix("Deployment wfconform-system/")))
	interrupt()
	first.close()
	u.Expect(u.contents()).To(gomega.ConsistOf(found))

	t.Log("what an ended run left goes, and an object of the user's is in the way")
	kept, err := u.install(ctx, "", "ours")
	u.Expect(err).NotTo(gomega.HaveOccurred())
	kept.close()
	third, err := u.install(ctx, "theirs", "theirs")
	u.Expect(err).To(gomega.And(refused, gomega.MatchError(gomega.ContainSubstring("ConfigMap theirs"))))
	third.close()
	u.Expect(u.contents()).To(gomega.ConsistOf(found))

	t.Log("a Workflow that the user makes meanwhile keeps its CRD, but not the controller")
	last, err := u.install(ctx, "theirs", "ours")
	u.Expect(err).NotTo(gomega.HaveOccurred())
	workflow := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "argoproj.io/v1alpha1", "kind": "Workflow", "metadata": map[string]any{"name": "theirs", "namespace": "default"}, "spec": map[string]any{},
	}}
	u.Eventually(func() error { return u.admin.Create(ctx, workflow) }, "1m").Should(gomega.Succeed())
	last.close()
	u.Expect(u.admin.Get(ctx, client.ObjectKeyFromObject(workflow), workflow)).To(gomega.Succeed())
	added := slices.DeleteFunc(u.contents(), func(told string) bool { return slices.Contains(found, told) })
	u.Expect(added).To(gomega.ConsistOf(gomega.HavePrefix("CustomResourceDefinition /workflows.argoproj.io")))
}
