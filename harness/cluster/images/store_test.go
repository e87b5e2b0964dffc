package images

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/validate"
	"github.com/onsi/gomega"

	it "github.com/wfconform/wfconform/harness/cluster/images/imagestest"
)

const tool = "registry.test/team/tool:1"

func mirrored(t *testing.T, registry *it.Registry, dir string) *Store {
	t.Setenv("DOCKER_CONFIG", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	return &Store{Dir: dir, Mirrors: Mirrors{"registry.test": registry.URL}}
}

func twoPlatforms(ours, other v1.Image) v1.ImageIndex {
	return mutate.AppendManifests(empty.Index,
		mutate.IndexAddendum{Add: other, Descriptor: v1.Descriptor{Platform: &v1.Platform{OS: "linux", Architecture: "other"}}},
		mutate.IndexAddendum{Add: ours, Descriptor: v1.Descriptor{Platform: &platform}})
}

func file(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "my file")
	it.Must(0, os.WriteFile(path, content, 0o700))
	return path
}

func TestAPulledImageIsCachedByItsDigest(t *testing.T) {
	g, registry, dir := gomega.NewWithT(t), it.NewRegistry(t, nil), t.TempDir()
	get := func(name string) (Image, error) { return mirrored(t, registry, dir).Get(t.Context(), name) }
	digest := registry.Push("team/tool:1", twoPlatforms(it.With("a=ours"), it.With("a=other")))
	first := it.Must(get(tool))
	g.Expect(first.Digest).To(gomega.Equal(digest))
	g.Expect(filesOf(t, first)).To(gomega.ConsistOf("a=ours"))

	registry.Downloads.Store(0)
	g.Expect(get(tool)).To(gomega.Equal(first))
	g.Expect(registry.Downloads.Load()).To(gomega.BeZero())

	registry.Push("team/tool:1", it.With("a=newer"))
	newer := it.Must(get(tool))
	g.Expect(filesOf(t, newer)).To(gomega.ConsistOf("a=newer"))
	g.Expect(get(tool + "@" + digest)).To(gomega.Equal(first))
	g.Expect(get("registry.test/team/tool:2")).Error().To(gomega.MatchError(gomega.ContainSubstring("does not have it")))

	registry.Close()
	g.Expect(get(tool)).To(gomega.Equal(newer))
	g.Expect(get("registry.test/team/tool:2")).Error().To(gomega.MatchError(gomega.ContainSubstring("WFCONFORM_MIRROR")))
}

func TestMirrors(t *testing.T) {
	g := gomega.NewWithT(t)
	mirrors := it.Must(ParseMirrors("a.test=m.test/a/, https://a.test/team/tool=http://n.test:5000/t\n"))
	for address, want := range map[string]string{
		"https://a.test/x:1": "https://m.test/a/x:1", "oci://a.test/team/tool:1": "http://n.test:5000/t:1",
		"oci://a.test/team/tools:1": "oci://m.test/a/team/tools:1", "https://a.test": "https://m.test/a",
		"https://a.test:5000/x": "https://a.test:5000/x", "https://a.tester/x": "https://a.tester/x", "repo/chart": "repo/chart",
	} {
		g.Expect(mirrors.URL(address)).To(gomega.Equal(want))
	}
	for _, list := range []string{"m.test", "a.test=", "=m.test", "a.test=https://me:hunter2@m.test"} {
		g.Expect(ParseMirrors(list)).Error().To(gomega.MatchError(gomega.And(gomega.ContainSubstring("HOST=MIRROR"), gomega.Not(gomega.ContainSubstring("hunter2")))))
	}
}

// ociLayout is a folder that names two platforms and has the blobs of ours alone, as Docker's containerd store saves it.
func ociLayout(t *testing.T, ours v1.Image) string {
	dir, other := t.TempDir(), it.With("a=other")
	path := it.Must(layout.Write(dir, empty.Index))
	it.Must(0, path.AppendIndex(twoPlatforms(ours, other), layout.WithAnnotations(map[string]string{"io.containerd.image.name": tool})))
	it.Must(0, path.RemoveBlob(it.Must(other.Digest())))
	return dir
}

func containerdSave(t *testing.T, image v1.Image) string {
	blob := func(hash v1.Hash) string { return "blobs/sha256/" + hash.Hex }
	manifest := it.Must(json.Marshal(tarball.Manifest{{
		Config: blob(it.Must(image.ConfigName())), RepoTags: []string{tool}, Layers: []string{blob(it.Must(image.Manifest()).Layers[0].Digest)},
	}}))
	return file(t, it.Tar(append(listing(ociLayout(t, image)), "manifest.json="+string(manifest))...))
}

func TestEachKindOfArchiveGivesTheSameImage(t *testing.T) {
	image := it.With("a=ours")
	saved := it.Archive(t, map[string]v1.Image{tool: image})
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	it.Must(zipper.Write(it.Must(os.ReadFile(saved))))
	it.Must(0, zipper.Close())
	for kind, archive := range map[string]string{
		"docker": saved, "gzip": file(t, zipped.Bytes()), "containerd store": containerdSave(t, image),
		"OCI folder": ociLayout(t, image), "OCI file": file(t, it.Tar(listing(ociLayout(t, image))...)),
	} {
		g, store := gomega.NewWithT(t), &Store{Dir: t.TempDir()}
		g.Expect(store.AddArchive(t.Context(), archive, "")).To(gomega.ConsistOf(tool), kind)
		got := it.Must(store.Get(t.Context(), tool))
		g.Expect(got.Digest).To(gomega.Equal(it.Must(image.ConfigName()).String()), kind)
		g.Expect(filesOf(t, got)).To(gomega.ConsistOf("a=ours"), kind)
	}
}

func TestAnArchiveOfSeveralImages(t *testing.T) {
	g, store := gomega.NewWithT(t), &Store{Dir: t.TempDir()}
	archive := it.Archive(t, map[string]v1.Image{tool: it.With("a=1"), "short:2": it.With("a=2")})
	g.Expect(store.AddArchive(t.Context(), archive, "short:2")).To(gomega.ConsistOf("docker.io/library/short:2"))
	g.Expect(filesOf(t, it.Must(store.Get(t.Context(), "short:2")))).To(gomega.ConsistOf("a=2"))
	g.Expect(store.AddArchive(t.Context(), archive, "short:3")).Error().To(gomega.MatchError(gomega.ContainSubstring(tool)))
	whole := it.Must(os.ReadFile(archive))
	for _, content := range [][]byte{nil, []byte("text"), it.Tar("a=1"), whole[:len(whole)/2]} {
		g.Expect(store.AddArchive(t.Context(), file(t, content), "")).Error().To(gomega.MatchError(gomega.ContainSubstring("neither a whole file")))
	}
}

func TestAnImageOfTheContainerdStoreIsSavedForOnePlatform(t *testing.T) {
	g, registry, image := gomega.NewWithT(t), it.NewRegistry(t, nil), it.With("a=engine")
	t.Setenv("SAVED", containerdSave(t, image))
	engine := file(t, []byte("#!/bin/sh\n[ $1 != save ] || cp \"$SAVED\" \"$3\"\n"))
	store := &Store{Dir: t.TempDir(), Engines: []string{filepath.Join(t.TempDir(), "absent"), engine}}
	out := filepath.Join(t.TempDir(), "out.tar")
	g.Expect(Save(out, it.Must(store.Get(t.Context(), tool)).Folder, tool)).To(gomega.Succeed())
	g.Expect(os.ReadFile(out)).NotTo(gomega.ContainSubstring("index.json"))
	saved := it.Must(tarball.ImageFromPath(out, nil))
	g.Expect(validate.Image(saved)).To(gomega.Succeed())
	g.Expect(saved.ConfigName()).To(gomega.Equal(it.Must(image.ConfigName())))

	registry.Push("team/tool:1", it.With("a=mirror"))
	store = mirrored(t, registry, store.Dir)
	store.Engines = []string{engine}
	g.Expect(filesOf(t, it.Must(store.Get(t.Context(), tool)))).To(gomega.ConsistOf("a=mirror"))
}

func TestOnlyManifestsAreDownloadedAndKept(t *testing.T) {
	g := gomega.NewWithT(t)
	registry := it.NewRegistry(t, map[string]string{"/crds.yaml": "kind: K\n", "/login": "<html>Sign in</html>"})
	store := mirrored(t, registry, t.TempDir())
	g.Expect(store.Download(t.Context(), "https://registry.test/login")).Error().To(gomega.MatchError(gomega.ContainSubstring("holds no manifests")))
	g.Expect(store.Download(t.Context(), "https://registry.test/absent")).Error().To(gomega.MatchError(gomega.ContainSubstring("404")))
	path := it.Must(store.Download(t.Context(), "https://registry.test/crds.yaml"))
	g.Expect(os.ReadFile(path)).To(gomega.BeEquivalentTo("kind: K\n"))
	registry.Close()
	g.Expect(store.Download(t.Context(), "https://registry.test/crds.yaml")).To(gomega.Equal(path))
}
