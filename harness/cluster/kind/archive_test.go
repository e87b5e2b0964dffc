package kind

import (
	"archive/tar"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/cluster"
)

type entry struct {
	mode int64
	text string
}

func untar(g gomega.Gomega, archive string) map[string]entry {
	entries := map[string]entry{}
	for in := tar.NewReader(strings.NewReader(archive)); ; {
		header, err := in.Next()
		if errors.Is(err, io.EOF) {
			return entries
		}
		g.Expect(err).NotTo(gomega.HaveOccurred())
		text, err := io.ReadAll(in)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		entries[header.Name] = entry{header.Mode, string(text)}
	}
}

func savedImage(t *testing.T) string {
	t.Helper()
	g := gomega.NewWithT(t)
	target := filepath.Join(t.TempDir(), "image.tar")
	g.Expect(saveImage(target, cluster.Image{
		Name:       "tool",
		Files:      map[string]string{"/usr/bin/tool": fileWith(t, "program"), "/settings": fileWith(t, "")},
		Entrypoint: []string{"tool", "serve"},
	}, "arm64")).To(gomega.Succeed())
	archive, err := os.ReadFile(target)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return string(archive)
}

func TestArchiveHoldsAnImageForAnyUser(t *testing.T) {
	g := gomega.NewWithT(t)
	archive := untar(g, savedImage(t))
	g.Expect(archive["manifest.json"].text).To(gomega.MatchJSON(
		`[{"Config": "config.json", "RepoTags": ["docker.io/library/tool:latest"], "Layers": ["layer.tar"]}]`))
	layer := archive["layer.tar"].text
	g.Expect(archive["config.json"].text).To(gomega.MatchJSON(fmt.Sprintf(`{
		"architecture": "arm64", "os": "linux",
		"config": {"Env": [%q], "Entrypoint": ["tool", "serve"]},
		"rootfs": {"type": "layers", "diff_ids": ["sha256:%x"]}}`, searchPath, sha256.Sum256([]byte(layer)))))
	g.Expect(untar(g, layer)).To(gomega.Equal(map[string]entry{
		"tmp/": {mode: 0o1777}, "usr/": {mode: 0o755}, "usr/bin/": {mode: 0o755},
		"usr/bin/tool": {0o755, "program"}, "settings": {mode: 0o755},
	}))
}

func TestSameFilesGiveTheSameArchive(t *testing.T) {
	gomega.NewWithT(t).Expect(savedImage(t)).To(gomega.Equal(savedImage(t)))
}
