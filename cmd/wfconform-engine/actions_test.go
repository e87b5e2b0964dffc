package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/wfconform/wfconform/engine"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

// serveWorkflow serves n/w with the given status, and returns a kubeconfig for it and the body of each write.
func serveWorkflow(t *testing.T, status string) (string, <-chan string) {
	writes := make(chan string, 8)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/apis/argoproj.io/v1alpha1/namespaces/n/workflows/w" {
			http.NotFound(w, r)
			return
		}
		if body, _ := io.ReadAll(r.Body); r.Method != http.MethodGet {
			writes <- string(body)
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(w, `{"metadata": {"namespace": "n", "name": "w"}, "spec": {}, "status": %s}`, status)
	}))
	t.Cleanup(server.Close)
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	text := fmt.Appendf(nil, "{current-context: c, contexts: [{name: c, context: {cluster: c}}], clusters: [{name: c, cluster: {server: %q}}]}", server.URL)
	gomega.NewWithT(t).Expect(os.WriteFile(kubeconfig, text, 0o600)).To(gomega.Succeed())
	return kubeconfig, writes
}

func TestTheTargetsOptionsArriveAsTheyWereWritten(t *testing.T) {
	g, bin := gomega.NewWithT(t), t.TempDir()
	for _, name := range []string{"wfconform-engine", "wfconform-engine.exe"} {
		g.Expect(os.WriteFile(filepath.Join(bin, name), nil, 0o755)).To(gomega.Succeed())
	}
	reference, err := target.Load("reference", target.Options{Bin: bin})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	written := func(status, verb string, options ...scenario.Option) <-chan string {
		command, err := reference.Client(verb, "w", options, target.Variables{"namespace": "n"})
		g.Expect(err).NotTo(gomega.HaveOccurred())
		kubeconfig, writes := serveWorkflow(t, status)
		g.Expect(engine.Run(t.Context(), append([]string{"--kubeconfig", kubeconfig}, command.Args[1:]...))).To(gomega.Succeed())
		return writes
	}
	quoted := func(text string) []byte {
		encoded, _ := json.Marshal(text) // a string always encodes
		return encoded
	}
	for _, value := range []string{"--", "-n", "--help", "${namespace}", `a,b="c" 'd' $(id)`, "two\nlines"} {
		waiting := fmt.Sprintf(`{"phase": "Running", "nodes": {"w": {"id": "w", "name": "w", "displayName": %s, "type": "Suspend", "phase": "Running"}}}`, quoted(value))
		selector := scenario.Option{Name: "nodeSelector", Value: "displayName=" + fields.EscapeValue(value)}
		g.Expect(written(waiting, "stop", scenario.Option{Name: "message", Value: value}, selector)).
			To(gomega.Receive(gomega.ContainSubstring(`"message":%s`, quoted(value))))
		g.Expect(written(`{"phase": "Failed"}`, "retry", scenario.Option{Name: "parameters", Value: "-p=" + value})).
			To(gomega.Receive(gomega.ContainSubstring(`{"name":"-p","value":%s}`, quoted(value))))
	}
}
