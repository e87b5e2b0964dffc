package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"
	"testing"

	"github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/reports/exploration"
)

// hasWget reports that the embedded cluster's stand-in for busybox can fetch the program.
func hasWget() bool {
	_, withoutBusybox := exec.LookPath("busybox")
	_, withoutWget := exec.LookPath("wget")
	return withoutBusybox == nil || withoutWget == nil
}

func (p *program) jobID() string {
	started := regexp.MustCompile(`the Job (\w+) has started`)
	p.Eventually(func() bool { return started.MatchString(p.said()) || p.hasEnded() }, patience, poll).Should(gomega.BeTrue())
	p.Expect(p.said()).To(gomega.MatchRegexp(started.String()))
	return started.FindStringSubmatch(p.said())[1]
}

func (p *program) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

func (v vendor) expectNoJobLeft(ctx context.Context) {
	v.Expect(v.workflows(ctx)).To(gomega.BeEmpty())
	for _, list := range []client.ObjectList{&batchv1.JobList{}, &corev1.PodList{}, &corev1.ConfigMapList{}, &corev1.ServiceAccountList{}, &rbacv1.RoleList{}, &rbacv1.RoleBindingList{}} {
		v.Expect(v.admin.List(ctx, list, client.InNamespace(namespace), client.HasLabels{harness.RunLabel})).To(gomega.Succeed())
		v.Expect(meta.ExtractList(list)).To(gomega.BeEmpty())
	}
}

func TestAJobOutlivesItsClientAndAPod(t *testing.T) {
	if !hasWget() {
		t.Skip("a shard's pod needs busybox or wget")
	}
	v, ctx := newVendor(t), t.Context()
	manifests := start(t, "manifests", "-n", namespace)
	v.Expect(manifests.status()).To(gomega.Equal(0))
	v.create(ctx, manifests.said())
	place := []string{"--kubeconfig", v.kubeconfig, "--context", v.context(), "-n", namespace}
	at := func(words ...string) *program { return start(t, slices.Concat(words, place)...) }
	awaitRunning := func(name string) {
		v.Eventually(ctx, v.workflows).WithTimeout(patience).WithPolling(poll).Should(gomega.ContainElement(gomega.MatchRegexp(`^` + name + `-\w+ Running`)))
	}

	p := at("run", "--cluster", "existing", "--focus", "quick-retry|brief", "--job", "3")
	id := p.jobID()
	p.signal(syscall.SIGKILL)
	v.Expect(p.report().Aborted).To(gomega.ContainSubstring("wfconform attach " + id))
	awaitRunning("brief")
	// What a pod leaves that gets no time to clean up.
	stray := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "stray", Labels: map[string]string{harness.RunLabel: id + "-2-lost"}}}
	v.Expect(v.admin.Create(ctx, stray)).To(gomega.Succeed())
	v.Expect(v.admin.DeleteAllOf(ctx, &corev1.Pod{}, client.InNamespace(namespace), client.GracePeriodSeconds(0),
		client.MatchingLabels{batchv1.JobCompletionIndexAnnotation: "1"})).To(gomega.Succeed())
	v.Eventually(func() error { return v.admin.Get(ctx, client.ObjectKeyFromObject(stray), stray) }, patience, poll).Should(gomega.MatchError(apierrors.IsNotFound, "is gone"))
	attached := at("attach", "--out", p.out)
	v.Expect(attached.status()).To(gomega.Equal(0))
	report := p.report()
	v.Expect(report.Scenarios).To(gomega.HaveExactElements(entry("a/quick-retry", judge.Passed), entry("b/brief", judge.Passed)))
	v.Expect(report).To(gomega.And(gomega.HaveField("MergedShards", 2), gomega.HaveField("RunID", id), gomega.HaveField("Settings.Fixtures", "testdata/fixtures")))
	v.Expect(attached.said()).To(gomega.ContainSubstring("shard 1: [1/1]"))
	v.expectNoJobLeft(ctx)

	p = at("run", "--cluster", "existing", "--focus", "long", "--job", "1", "--job-account", "wfconform")
	id = p.jobID()
	awaitRunning("long")
	p.signal(syscall.SIGINT)
	v.Expect(p.status()).To(gomega.Equal(2))
	v.Expect(p.said()).To(gomega.ContainSubstring("is still in the cluster"))
	// The Role may delete the keeper, and may not see the Job.
	for _, flags := range [][]string{place, append(v.accountFlags(t), "--context", v.context())} {
		cleaning := start(t, append([]string{"clean"}, flags...)...)
		v.Expect(cleaning.status()).To(gomega.Equal(0))
		v.Expect(cleaning.said()).To(gomega.And(gomega.ContainSubstring("wfconform attach "+id), gomega.Not(gomega.ContainSubstring("deleted"))))
	}
	v.Expect(at("cancel", id).status()).To(gomega.Equal(0))
	v.expectNoJobLeft(ctx)

	p = start(t, append([]string{"run", "--cluster", "existing", "--job", "1"}, v.accountFlags(t)...)...)
	v.Expect(p.status()).To(gomega.Equal(2))
	v.Expect(p.said()).To(gomega.ContainSubstring(`cannot create resource "jobs"`))
	v.expectNoJobLeft(ctx)

	out := t.TempDir()
	v.Expect(at("explore", "--cluster", "existing", "--seed", "1", "--workflows", "3", "--job", "2", "--out", out).status()).To(gomega.Equal(0))
	v.Expect(exploration.ReadPart(out)).To(gomega.And(gomega.HaveField("Report.Drawn", gomega.BeNumerically(">", 0)), gomega.HaveField("Report.Shard", "")))
	v.Expect(os.ReadFile(filepath.Join(out, "corpus.json"))).To(gomega.ContainSubstring(`"shard":1`))
	v.expectNoJobLeft(ctx)
}
