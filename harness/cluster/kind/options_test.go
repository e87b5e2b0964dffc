package kind

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	"sigs.k8s.io/kind/pkg/apis/config/defaults"

	"github.com/wfconform/wfconform/harness/cluster"
)

func fileWith(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	gomega.NewWithT(t).Expect(os.WriteFile(path, []byte(text), 0o600)).To(gomega.Succeed())
	return path
}

func TestDefaults(t *testing.T) {
	g := gomega.NewWithT(t)
	first, err := Options{}.complete()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(first).To(gomega.And(gomega.HaveField("NodeImage", defaults.Image), gomega.HaveField("Nodes", 1)))
	second, err := Options{}.complete()
	g.Expect(second.name, err).NotTo(gomega.Equal(first.name))
}

func TestBadOptions(t *testing.T) {
	plain := fileWith(t, "text")
	image := func(name string, files map[string]string) Options {
		return Options{Images: []cluster.Image{{Name: name, Files: files}}}
	}
	for message, options := range map[string]Options{
		"cannot have -1 nodes":      {Nodes: -1},
		"must be lowercase":         image("Tool", nil),
		"named by a digest":         image("tool@sha256:"+strings.Repeat("0", 64), nil),
		`"bin/tool" is not a plain`: image("tool", map[string]string{"bin/tool": plain}),
		`"/../tool" is not a plain`: image("tool", map[string]string{"/../tool": plain}),
		"/a is both a file and":     image("tool", map[string]string{"/a": plain, "/a/b/c": plain}),
		"absent":                    image("tool", map[string]string{"/tool": plain + "absent"}),
		"not a regular file":        image("tool", map[string]string{"/tool": t.TempDir()}),
		"build it with GOOS=linux":  image("tool", map[string]string{"/tool": fileWith(t, "\xcf\xfa\xed\xfe...")}),
	} {
		_, err := options.complete()
		gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.ContainSubstring(message)))
	}
}

func TestClusterConfig(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(clusterConfig(1, nil).KubeadmConfigPatches).To(gomega.ConsistOf(allowCgroupV1))
	offline := clusterConfig(3, map[string]string{dnsLabel: "none"})
	g.Expect(offline.KubeadmConfigPatches).To(gomega.ConsistOf(allowCgroupV1, disableDNS, podsOnFirstNode))
	g.Expect(offline.Nodes).To(gomega.HaveLen(3))
	g.Expect(nodeNames("a", 1)).To(gomega.Equal([]string{"a-control-plane"}))
	g.Expect(nodeNames("a", 3)).To(gomega.Equal([]string{"a-control-plane", "a-worker", "a-worker2"}))
}
