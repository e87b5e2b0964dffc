package images

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/onsi/gomega"

	it "github.com/wfconform/wfconform/harness/cluster/images/imagestest"
)

// listing gives the files and links under a folder, as imagestest.Tar takes them.
func listing(root string) (entries []string) {
	it.Must(0, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		name := strings.TrimPrefix(path, root+"/")
		if target, notLink := os.Readlink(path); notLink == nil {
			entries = append(entries, name+"->"+target)
		} else if err == nil && !entry.IsDir() {
			entries = append(entries, name+"="+string(it.Must(os.ReadFile(path))))
		}
		return err
	}))
	return entries
}

func filesOf(t *testing.T, image Image) []string {
	return listing(it.Must(Unpack(t.Context(), image.Folder)))
}

func cached(t *testing.T, layers ...[]byte) Image {
	return it.Must((&Store{Dir: t.TempDir()}).put(t.Context(), it.Image(v1.Config{}, layers...)))
}

func TestLayersAreLaidOverEachOther(t *testing.T) {
	g := gomega.NewWithT(t)
	image := cached(t,
		it.Tar("./", "usr/bin/", "bin->/usr/bin", "gone=1", "old/a=1", "kept/a=1", "kept/deep/b=1", "changed=1", "twin=>changed", "dev/null=1", "proc->/"),
		it.Tar("bin/tool=2", ".wh.gone=", "old=file", "kept/deep/c=2", "kept/.wh..wh..opq=", "kept/d=2", "changed=2"))
	g.Expect(filesOf(t, image)).To(gomega.ConsistOf("bin->/usr/bin", "usr/bin/tool=2", "old=file", "kept/deep/c=2", "kept/d=2", "changed=2", "twin=1"))
	tool := it.Must(Locate(t.Context(), image.Folder, "/bin/tool"))
	g.Expect(it.Must(os.Stat(tool)).Mode()).To(gomega.Equal(fs.FileMode(0o755)), "without its set-id bit")
	g.Expect(Locate(t.Context(), image.Folder, "/bin/sh")).Error().To(gomega.MatchError("it has no /bin/sh"))
}

func TestNothingOutsideTheCacheIsTouched(t *testing.T) {
	outside := t.TempDir()
	it.Must(0, os.WriteFile(filepath.Join(outside, "mine"), []byte("1"), 0o600))
	up := strings.Repeat("../", 20) + outside
	for _, entries := range [][]string{
		{up + "/mine=2"}, {outside + "/mine=2"},
		{"link->" + outside, "link/mine=2"}, {"link->" + up, "link/new=2"}, {"link->" + outside + "/mine", "link=2"},
		{"link->" + outside, "link/.wh.mine="}, {"link->" + outside, "link/.wh..wh..opq="}, {"link->" + outside, ".wh.link="},
		{"twin=>" + up + "/mine"}, {"link->" + outside, "twin=>link/mine"}, {".wh...="}, {".wh.="},
	} {
		g, image := gomega.NewWithT(t), cached(t, it.Tar(entries...))
		if root, err := Unpack(t.Context(), image.Folder); err == nil {
			g.Expect(listing(root)).NotTo(gomega.ContainElement(gomega.HaveSuffix("=1")), "%q", entries)
		}
		g.Expect(listing(outside)).To(gomega.ConsistOf("mine=1"), "%q", entries)
		g.Expect(os.ReadDir(filepath.Dir(image.Folder))).To(gomega.HaveLen(1), "%q", entries)
	}
}

func TestAnImagePastALimitIsRefusedAndLeavesNothing(t *testing.T) {
	g, store := gomega.NewWithT(t), &Store{Dir: t.TempDir()}
	many := cached(t, it.Tar("a=", "b="), it.Tar("c="))
	bytes, entries := maxBytes, maxEntries
	t.Cleanup(func() { maxBytes, maxEntries = bytes, entries })
	maxBytes, maxEntries = 4000, 2
	g.Expect(store.put(t.Context(), it.With("a="+strings.Repeat("x", 4000)))).Error().To(gomega.MatchError(errTooLarge))
	g.Expect(os.ReadDir(store.Dir)).To(gomega.BeEmpty())
	g.Expect(Unpack(t.Context(), many.Folder)).Error().To(gomega.MatchError(gomega.ContainSubstring("limit of 2 files")))
	g.Expect(filepath.Join(many.Folder, "root")).NotTo(gomega.BeADirectory())
}

// swapped has the configuration of one image, and the layers of another.
type swapped struct {
	v1.Image
	other v1.Image
}

func (s swapped) Layers() ([]v1.Layer, error) { return s.other.Layers() }

func TestTheCacheTakesOnlyWhatADigestPromises(t *testing.T) {
	g, store := gomega.NewWithT(t), &Store{Dir: t.TempDir()}
	g.Expect(store.put(t.Context(), swapped{it.With("a=1"), it.With("a=2")})).Error().To(gomega.MatchError(gomega.ContainSubstring("layer 1 is damaged")))
	g.Expect(store.put(t.Context(), it.Must(mutate.ConfigFile(it.With(), &v1.ConfigFile{OS: "windows"})))).Error().To(gomega.MatchError(gomega.ContainSubstring("not for Linux")))
	g.Expect(os.ReadDir(store.Dir)).To(gomega.BeEmpty())
}

func TestRunsShareTheCache(t *testing.T) {
	dir, start := t.TempDir(), make(chan struct{})
	var runs sync.WaitGroup
	for range 8 {
		image := it.With("a=1", "b/c=2")
		runs.Go(func() {
			<-start
			got := it.Must((&Store{Dir: dir}).put(t.Context(), image))
			gomega.NewWithT(t).Expect(filesOf(t, got)).To(gomega.ConsistOf("a=1", "b/c=2"))
		})
	}
	close(start)
	runs.Wait()
	gomega.NewWithT(t).Expect(os.ReadDir(dir)).To(gomega.HaveLen(1))
}

func TestWhatWasNotUsedForLongIsRemoved(t *testing.T) {
	g, store := gomega.NewWithT(t), &Store{Dir: t.TempDir()}
	put := func(content string) string { return it.Must(store.put(t.Context(), it.With("a="+content))).Folder }
	unused, used, abandoned, busy := put("1"), put("2"), it.Must(store.scratch()), it.Must(store.scratch())
	for _, path := range []string{unused, used, abandoned} {
		it.Must(0, os.Chtimes(path, time.Time{}, time.Now().Add(-keptFor-time.Hour)))
	}
	put("2")
	newest := put("3")
	g.Expect(filepath.Glob(filepath.Join(store.Dir, "*"))).To(gomega.ConsistOf(used, busy, newest))
}
