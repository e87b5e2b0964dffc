package run

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"
)

func TestOnlyThisRunsClusterLogsAreEdited(t *testing.T) {
	g, out, p := gomega.NewWithT(t), t.TempDir(), &progress{out: io.Discard}
	p.secrets.Add("planted value")
	logIn := func(folder string) string {
		file := filepath.Join(out, folder, "node", "pod.log")
		g.Expect(os.MkdirAll(filepath.Dir(file), 0o755)).To(gomega.Succeed())
		g.Expect(os.WriteFile(file, []byte("a planted value"), 0o644)).To(gomega.Succeed())
		return file
	}
	old := logIn("cluster-logs-1")
	earlier := clusterLogFolders(out)
	current := logIn("cluster-logs-2")
	hideInClusterLogs(p, out, earlier)
	g.Expect(os.ReadFile(current)).To(gomega.BeEquivalentTo("a redacted-001"))
	g.Expect(os.ReadFile(old)).To(gomega.BeEquivalentTo("a planted value"))
}
