package kind

import (
	"archive/tar"
	"crypto/sha256"
	"encoding/json"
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
	var manifest []struct {
		Config           string
		RepoTags, Layers []string
	}
	g.Expect(json.Unmarshal([]byte(archive["manifest.json"].text), &manifest)).To(gomega.Succeed())
	g.Expect(manifest).To(gomega.HaveExactElements(gomega.And(
		gomega.HaveField("RepoTags", []string{"docker.io/library/tool:latest"}), gomega.HaveField("Layers", gomega.HaveLen(1)))))
	layer := archive[manifest[0].Layers[0]].text
	g.Expect(archive[manifest[0].Config].text).To(gomega.MatchJSON(fmt.Sprintf(`{
		"architecture": "arm64", "os": "linux", "created": %[3]q, "history": [{"created": %[3]q}],
		"config": {"Env": [%[1]q], "Entrypoint": ["tool", "serve"]},
		"rootfs": {"type": "layers", "diff_ids": ["sha256:%[2]x"]}}`, searchPath, sha256.Sum256([]byte(layer)), "0001-01-01T00:00:00Z")))
	g.Expect(untar(g, layer)).To(gomega.Equal(map[string]entry{
		"tmp/": {mode: 0o1777}, "usr/": {mode: 0o755}, "usr/bin/": {mode: 0o755},
		"usr/bin/tool": {0o755, "program"}, "settings": {mode: 0o755},
	}))
}

func TestSameFilesGiveTheSameArchive(t *testing.T) {
	gomega.NewWithT(t).Expect(savedImage(t)).To(gomega.Equal(savedImage(t)))
}

func TestAnImageIsKnownByTheDigestOfItsConfiguration(t *testing.T) {
	g, saved := gomega.NewWithT(t), savedImage(t)
	id, err := imageID(fileWith(t, saved))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(id).To(gomega.Equal(fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(untar(g, saved)[id].text)))))
	g.Expect(imageID(fileWith(t, "no archive"))).Error().To(gomega.HaveOccurred())
}

func TestAOneLetterRepositoryIsAName(t *testing.T) {
	gomega.NewWithT(t).Expect(saveImage(filepath.Join(t.TempDir(), "image.tar"), cluster.Image{Name: "example.test/e:1"}, "amd64")).To(gomega.Succeed())
}
