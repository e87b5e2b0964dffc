package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/onsi/gomega"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/harnesstest"
	"github.com/wfconform/wfconform/harness/judge"
)

const namespace = "team"

// vendor is a cluster with the engine installed, as its administrator sees it.
type vendor struct {
	gomega.Gomega
	admin      client.Client
	kubeconfig string
}

func newVendor(t *testing.T) vendor {
	g, ctx, cluster := gomega.NewWithT(t), t.Context(), harnesstest.Installation(t)
	admin, err := client.New(cluster.RESTConfig(), client.Options{})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(admin.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}})).To(gomega.Succeed())
	return vendor{g, admin, cluster.Kubeconfig()}
}

func (v vendor) create(ctx context.Context, manifests string) {
	documents, err := format.Parse("manifests", []byte(manifests))
	v.Expect(err).NotTo(gomega.HaveOccurred())
	for _, document := range documents {
		object := &unstructured.Unstructured{Object: document.Value().(map[string]any)}
		object.SetNamespace(namespace)
		v.Expect(v.admin.Create(ctx, object)).To(gomega.Succeed())
	}
}

// accountFlags lead to the cluster as the service account of `wfconform manifests`.
func (v vendor) accountFlags(t *testing.T) []string {
	account, request := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "wfconform"}}, &authenticationv1.TokenRequest{}
	v.Expect(v.admin.SubResource("token").Create(t.Context(), account, request)).To(gomega.Succeed())
	config, err := clientcmd.LoadFromFile(v.kubeconfig)
	v.Expect(err).NotTo(gomega.HaveOccurred())
	v.Expect(clientcmd.ResolveLocalPaths(config)).To(gomega.Succeed())
	config.AuthInfos = map[string]*clientcmdapi.AuthInfo{config.Contexts[config.CurrentContext].AuthInfo: {Token: request.Status.Token}}
	file := filepath.Join(t.TempDir(), "kubeconfig")
	v.Expect(clientcmd.WriteToFile(*config, file)).To(gomega.Succeed())
	return []string{"--kubeconfig", file, "-n", namespace}
}

func (v vendor) context() string {
	config, err := clientcmd.LoadFromFile(v.kubeconfig)
	v.Expect(err).NotTo(gomega.HaveOccurred())
	return config.CurrentContext
}

// workflows tells each by its name, phase and revision.
func (v vendor) workflows(ctx context.Context) ([]string, error) {
	list := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": "argoproj.io/v1alpha1", "kind": "WorkflowList"}}
	err := v.admin.List(ctx, list)
	var told []string
	for _, workflow := range list.Items {
		phase, _, _ := unstructured.NestedString(workflow.Object, "status", "phase")
		told = append(told, fmt.Sprint(workflow.GetName(), " ", phase, " ", workflow.GetResourceVersion()))
	}
	return told, err
}

func (v vendor) revokeExec(ctx context.Context) {
	role := &rbacv1.Role{}
	v.Expect(v.admin.Get(ctx, client.ObjectKey{Namespace: namespace, Name: "wfconform"}, role)).To(gomega.Succeed())
	role.Rules = slices.DeleteFunc(role.Rules, func(rule rbacv1.PolicyRule) bool { return slices.Contains(rule.Resources, "pods/exec") })
	v.Expect(v.admin.Update(ctx, role)).To(gomega.Succeed())
	v.Eventually(func() (bool, error) {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User:               "system:serviceaccount:" + namespace + ":wfconform",
			ResourceAttributes: &authorizationv1.ResourceAttributes{Namespace: namespace, Verb: "create", Resource: "pods", Subresource: "exec"},
		}}
		err := v.admin.Create(ctx, review)
		return review.Status.Allowed, err
	}, patience, poll).Should(gomega.BeFalse())
}

const unrelated = `apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: unrelated}
spec: {entrypoint: m, serviceAccountName: wfconform-workflow, templates: [{name: m, container: {image: busybox, command: [sh, -c, exit 0]}}]}`

func TestExistingClusterWithOnlyTheShippedRole(t *testing.T) {
	v, ctx := newVendor(t), t.Context()
	manifests := start(t, "manifests", "-n", namespace)
	v.Expect(manifests.status()).To(gomega.Equal(0))
	v.create(ctx, manifests.said()+"---\n"+unrelated)
	v.Eventually(ctx, v.workflows).WithTimeout(patience).WithPolling(poll).Should(gomega.ConsistOf(gomega.HavePrefix("unrelated Succeeded")))
	before, _ := v.workflows(ctx)
	account := v.accountFlags(t)
	run := func(focus string) *program {
		return start(t, append([]string{"run", "--cluster", "existing", "--focus", focus}, account...)...)
	}

	p := run("quick-retry")
	v.Expect(p.status()).To(gomega.Equal(0))
	v.Expect(p.said()).To(gomega.MatchRegexp(`using the context .* in the namespace "team"`))
	v.Expect(v.workflows(ctx)).To(gomega.Equal(before))

	p = run("long")
	v.Eventually(ctx, v.workflows).WithTimeout(patience).WithPolling(poll).Should(gomega.ContainElement(gomega.MatchRegexp(`^long-\w+ Running`)))
	clean := func(namespace string, flags ...string) string {
		cleaning := start(t, slices.Concat([]string{"clean", "--context", v.context()}, flags, []string{"-n", namespace})...)
		v.Expect(cleaning.status()).To(gomega.Equal(0), cleaning.said())
		return cleaning.said()
	}
	// With the Role alone, as an administrator, and from another namespace.
	for _, said := range []string{clean(namespace, account...), clean(namespace, "--kubeconfig", v.kubeconfig)} {
		v.Expect(said).To(gomega.And(gomega.ContainSubstring("which is still going"), gomega.Not(gomega.ContainSubstring("deleted"))))
	}
	v.Expect(clean("elsewhere", "--kubeconfig", v.kubeconfig)).To(gomega.ContainSubstring("nothing to delete"))
	processes := p.descendants()
	p.signal(syscall.SIGKILL)
	p.expectNothingLeft(processes)
	v.Expect(clean(namespace, account...)).To(gomega.And(
		gomega.ContainSubstring("deleted workflows.argoproj.io/long-"), gomega.ContainSubstring("deleted configmaps/wfconform-run-")))
	v.Expect(v.workflows(ctx)).To(gomega.Equal(before))

	p = runFaults(t, append([]string{"--cluster", "existing", "--focus", "restart"}, account...)...)
	v.Expect(p.status()).To(gomega.Equal(2))
	v.Expect(p.report().Scenarios).To(gomega.HaveExactElements(gomega.HaveField("Reason", gomega.HavePrefix("it needs engine restarts"))))

	own, _ := pullable(t)
	p = start(t, "run", "--cluster", "existing", "--kubeconfig", v.kubeconfig, "--install", "--target", own)
	v.Expect(p.status()).To(gomega.Equal(2))
	v.Expect(p.said()).To(gomega.ContainSubstring("the CRD workflows.argoproj.io: the cluster has it already"))

	v.revokeExec(ctx)
	p = run("quick")
	v.Expect(p.status()).To(gomega.Equal(2), "a core scenario was skipped")
	v.Expect(p.report().Scenarios).To(gomega.HaveExactElements(entry("a/quick", judge.Passed), entry("a/quick-retry", judge.Skipped)))
	v.Expect(p.said()).To(gomega.ContainSubstring("it needs the right to create pods/exec in the namespace team"))
	v.Expect(v.workflows(ctx)).To(gomega.Equal(before))
}
