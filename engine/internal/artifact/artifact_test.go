//go:build unix

package artifact_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/engine/internal/artifact"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var asZip = &artifact.Archive{Zip: &struct{}{}}

// download puts an archive at a target that lies two folders below root.
func download(t *testing.T, root string, data []byte, archive *artifact.Archive) (target string, _ error) {
	target = filepath.Join(root, "a", "b", "target")
	mover := artifact.Mover{Files: artifact.Disk, Limits: artifact.Limits{Bytes: 1 << 20, Entries: 10}, Owner: "pod"}
	return target, mover.Download(t.Context(), artifact.Location{Raw: &artifact.Raw{Data: string(data)}}, archive, target)
}

// pack reads entries as "NAME", "NAME -> LINK", "NAME = HARD LINK" or "NAME big".
func pack(t *testing.T, archive *artifact.Archive, entries ...string) []byte {
	var data bytes.Buffer
	compressed := gzip.NewWriter(&data)
	tarball, zipped := tar.NewWriter(compressed), zip.NewWriter(&data)
	for _, entry := range entries {
		words := append(strings.Fields(entry), "", "")
		content := map[string]string{"": "content", "big": strings.Repeat("0", 600<<10)}[words[1]]
		header := &tar.Header{Name: words[0], Linkname: words[2], Mode: 0o4644, Size: int64(len(content)), Typeflag: map[string]byte{"->": tar.TypeSymlink, "=": tar.TypeLink}[words[1]]}
		if archive == nil {
			check(t, tarball.WriteHeader(header))
			_, err := tarball.Write([]byte(content))
			check(t, err)
			continue
		}
		member := &zip.FileHeader{Name: header.Name, Method: zip.Deflate}
		member.SetMode(header.FileInfo().Mode())
		w, err := zipped.CreateHeader(member)
		check(t, err)
		_, err = w.Write([]byte(content + header.Linkname))
		check(t, err)
	}
	if archive == nil {
		check(t, errors.Join(tarball.Close(), compressed.Close()))
	} else {
		check(t, zipped.Close())
	}
	return data.Bytes()
}

func filesIn(t *testing.T, root string) (names []string) {
	check(t, filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, strings.TrimPrefix(name, root))
		}
		return err
	}))
	return names
}

func TestABadArchiveIsRefusedAndLeavesNothing(t *testing.T) {
	for entries, message := range map[string]string{
		"a, ../stray":                         "leads out",
		"a, b/../../../stray":                 "leads out",
		"a, up -> ..":                         "leads out",
		"a, up -> .., up/stray":               "leads out",
		"a, root -> /":                        "leads out",
		"only -> elsewhere/../..":             "leads out",
		"d/a, d/up -> ..":                     "leads out", // d becomes the artifact
		"a, here -> ., up -> here/..":         "leads out",
		"a, here -> ., here/up -> ..":         "file exists",
		"a big, b big":                        "limit of 1 MiB",
		strings.Repeat("a, ", 10) + "another": "limit of 10 entries",
	} {
		for _, archive := range []*artifact.Archive{nil, asZip} {
			root := t.TempDir()
			_, err := download(t, root, pack(t, archive, strings.Split(entries, ", ")...), archive)
			if left := filesIn(t, root); err == nil || !strings.Contains(err.Error(), message) || left != nil {
				t.Errorf("%s (zip: %t): %v, leaving %q", entries, archive != nil, err, left)
			}
		}
	}
}

func TestAHardLinkIsACopyThatCountsAndStaysInside(t *testing.T) {
	target, err := download(t, t.TempDir(), pack(t, nil, "a", "b = a"), nil)
	check(t, err)
	if content, _ := os.ReadFile(target + "/b"); string(content) != "content" {
		t.Errorf("b holds %q", content)
	}
	if info, _ := os.Stat(target + "/a"); info.Mode() != 0o644 {
		t.Errorf("a has the mode %s", info.Mode())
	}
	for _, entries := range [][]string{{"a", "b = ../fetched"}, {"a big", "b = a"}} {
		if _, err := download(t, t.TempDir(), pack(t, nil, entries...), nil); err == nil {
			t.Errorf("%q is taken", entries)
		}
	}
}

func TestADamagedArchiveIsRefused(t *testing.T) {
	data := pack(t, nil, "a big")
	flipped := bytes.Clone(data)
	flipped[len(flipped)-6] ^= 1 // in the checksum
	for _, damaged := range [][]byte{data[:len(data)/2], flipped} {
		if _, err := download(t, t.TempDir(), damaged, nil); err == nil {
			t.Errorf("an archive of %d of %d bytes is taken", len(damaged), len(data))
		}
	}
}

func TestAFolderKeepsItsLinksAndModes(t *testing.T) {
	source := filepath.Join(t.TempDir(), "tree")
	check(t, errors.Join(os.MkdirAll(source+"/empty", 0o755), os.MkdirAll(source+"/bin", 0o755), os.WriteFile(source+"/tool", []byte("x"), 0o750), os.Symlink("../tool", source+"/bin/link")))
	for _, archive := range []*artifact.Archive{nil, asZip} {
		packed := filepath.Join(t.TempDir(), "packed")
		check(t, artifact.Pack(artifact.Disk, source, archive, packed))
		data, err := os.ReadFile(packed)
		check(t, err)
		target, err := download(t, t.TempDir(), data, archive)
		check(t, err)
		link, _ := os.Readlink(target + "/bin/link")
		tool, toolErr := os.Stat(target + "/bin/link")
		_, emptyErr := os.Stat(target + "/empty")
		if check(t, errors.Join(toolErr, emptyErr)); link != "../tool" || tool.Mode() != 0o750 {
			t.Errorf("the link leads to %q, whose mode is %s", link, tool.Mode())
		}
	}
}

func TestAFolderIsLaidOverAnOldOneWithoutFollowingItsLinks(t *testing.T) {
	root, elsewhere := t.TempDir(), t.TempDir()
	target, err := download(t, root, pack(t, nil, "kept", "a"), nil)
	check(t, errors.Join(err, os.Symlink(elsewhere, target+"/sub")))
	_, err = download(t, root, pack(t, nil, "a", "sub/b"), nil)
	if check(t, err); strings.Join(filesIn(t, target), " ") != "/a /kept /sub/b" || filesIn(t, elsewhere) != nil {
		t.Errorf("the folder has %q, and the link's target %q", filesIn(t, target), filesIn(t, elsewhere))
	}
	if _, err := download(t, root, []byte("a file"), nil); err == nil || len(filesIn(t, target)) != 3 {
		t.Errorf("a file in place of the folder: %v", err)
	}
}

func TestASubPathStaysInItsArtifact(t *testing.T) {
	folder := artifact.Location{S3: &artifact.S3{Bucket: "b", Key: "folder"}}
	if part, err := folder.Part("a/../b"); err != nil || part.String() != "s3://b/folder/b" {
		t.Errorf("%s, %v", part, err)
	}
	if _, err := folder.Part("a/../../other"); err == nil {
		t.Error("a subPath may lead out")
	}
}
