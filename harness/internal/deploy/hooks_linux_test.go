package deploy

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/e2e-framework/klient/k8s/resources"
	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/harness/cluster/embedded"
	"github.com/wfconform/wfconform/harness/internal/cleanup"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/programs/programstest"
)

func TestInstallingStopsAtAHookThatFails(t *testing.T) {
	g, bin := gomega.NewWithT(t), programstest.Dir(t)
	c, err := embedded.Start(t.Context(), embedded.Options{Program: filepath.Join(bin, programs.Cluster), Sandbox: filepath.Join(bin, programs.Sandbox)})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	t.Cleanup(func() { _ = c.Close(context.Background()) })
	connection, err := resources.New(c.RESTConfig())
	g.Expect(err).NotTo(gomega.HaveOccurred())
	hook := func(name, script string) *unstructured.Unstructured {
		job := &unstructured.Unstructured{}
		g.Expect(yaml.Unmarshal([]byte(`{apiVersion: batch/v1, kind: Job, metadata: {name: `+name+`, annotations: {helm.sh/hook: pre-install}},
			spec: {backoffLimit: 0, template: {spec: {restartPolicy: Never, containers: [{name: c, image: busybox, command: [sh, -c, "`+script+`"]}]}}}}`), job)).To(gomega.Succeed())
		return job
	}
	i := &installer{Resources: connection, namespace: "default", labels: cleanup.New("default").Labels()}
	err = i.install(t.Context(), []*unstructured.Unstructured{hook("good", "true"), hook("bad", "echo no way out; exit 1"), hook("late", "true")})
	g.Expect(err).To(gomega.MatchError(gomega.MatchRegexp(`(?s)hook bad: it failed.*no way out`)))
	g.Expect(connection.Get(t.Context(), "late", "default", hook("late", ""))).To(gomega.MatchError(gomega.ContainSubstring("not found")))
}
