package artifact

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Limits bound what one archive may unpack to.
type Limits struct {
	Bytes   int64
	Entries int
}

// DefaultLimits are those of a pod on a cluster.
var DefaultLimits = Limits{Bytes: 16 << 30, Entries: 1_000_000}

// maxLinkBytes is Linux's limit on a path.
const maxLinkBytes = 4096

// unpacker fills a new folder. It makes the links last, so nothing is ever written through one.
type unpacker struct {
	files  Files
	folder string
	limits Limits
	used   Limits
	links  []link
}

type link struct{ name, target string }

// isTar reports whether a file starts as a gzipped tar does.
func isTar(file io.ReaderAt, size int64) bool {
	compressed, err := gzip.NewReader(io.NewSectionReader(file, 0, size))
	if err == nil {
		_, err = tar.NewReader(compressed).Next()
	}
	return err == nil
}

// unpack returns where the artifact now is: in folder, or still at name if that is no archive to unpack.
// Without a strategy only a gzipped tar is one.
func unpack(files Files, name string, archive *Archive, folder string, limits Limits) (string, error) {
	entry, err := files.Stat(name)
	if err != nil || archive.IsNone() || entry.Mode.IsDir() {
		return name, err
	}
	file, err := files.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // only read
	u := &unpacker{files: files, folder: folder, limits: limits}
	switch {
	case archive.IsZip():
		err = u.readZip(file, entry.Size)
	case archive.isTar() || isTar(file, entry.Size):
		err = u.readTar(file)
	default:
		return name, nil
	}
	if err == nil {
		name, err = u.finish()
	}
	if err != nil {
		return "", fmt.Errorf("unpacking: %w", err)
	}
	return name, nil
}

func (u *unpacker) readTar(file io.Reader) error {
	compressed, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	for archive := tar.NewReader(compressed); err == nil; {
		var header *tar.Header
		if header, err = archive.Next(); errors.Is(err, io.EOF) {
			// The checksum comes after the padding of the last record.
			_, err = io.Copy(io.Discard, io.LimitReader(compressed, 1<<20))
			return err
		} else if err == nil {
			err = u.addFromTar(header, archive)
		}
	}
	return err
}

func (u *unpacker) addFromTar(header *tar.Header, content io.Reader) error {
	entry := Entry{Mode: header.FileInfo().Mode(), Size: header.Size, Changed: header.ModTime, Link: header.Linkname}
	switch header.Typeflag {
	case tar.TypeXGlobalHeader: // a comment, such as git's
		entry.Mode = fs.ModeIrregular
	case tar.TypeLink: // a second name for an earlier file, which becomes a copy
		if !isInside(header.Linkname) || path.Clean(header.Linkname) == path.Clean(header.Name) {
			return leadsOut(header.Name)
		}
		first := path.Join(u.folder, header.Linkname)
		original, err := u.files.Stat(first)
		if err != nil {
			return err
		}
		entry.Size = original.Size
		return u.add(header.Name, entry, fromFile(u.files, first))
	}
	return u.add(header.Name, entry, from(content))
}

func (u *unpacker) readZip(file io.ReaderAt, size int64) error {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return err
	}
	for _, member := range archive.File {
		if err := u.addFromZip(member); err != nil {
			return err
		}
	}
	return nil
}

func (u *unpacker) addFromZip(member *zip.File) error {
	content, err := member.Open() // It fails rather than give more than the size that it states.
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }() // only read
	entry := Entry{Mode: member.Mode(), Size: int64(min(member.UncompressedSize64, 1<<62)), Changed: member.Modified}
	if entry.Mode&fs.ModeSymlink != 0 {
		target, err := io.ReadAll(io.LimitReader(content, maxLinkBytes))
		if entry.Link = string(target); err != nil {
			return err
		}
	}
	return u.add(member.Name, entry, from(content))
}

func leadsOut(name string) error { return fmt.Errorf("the entry %q leads out of the artifact", name) }

func (u *unpacker) add(name string, entry Entry, fill func(io.Writer) error) error {
	name = strings.TrimLeft(name, "/") // as tar does
	switch u.used.Entries++; {
	case !isInside(name):
		return leadsOut(name)
	case u.used.Entries > u.limits.Entries:
		return fmt.Errorf("the archive has more than the limit of %d entries", u.limits.Entries)
	case entry.Size > u.limits.Bytes-u.used.Bytes:
		return fmt.Errorf("the archive holds more than the limit of %d MiB", u.limits.Bytes>>20)
	}
	u.used.Bytes += max(entry.Size, 0)
	switch target := path.Join(u.folder, name); {
	case entry.Mode.IsDir():
		return u.files.MkdirAll(target)
	case entry.Mode&fs.ModeSymlink != 0:
		u.links = append(u.links, link{path.Clean(name), entry.Link})
		return u.files.MkdirAll(path.Dir(target))
	case entry.Mode.IsRegular():
		if err := write(u.files, target, fill); err != nil {
			return err
		}
		return u.files.Stamp(target, entry.Mode.Perm(), entry.Changed)
	}
	return nil
}

// finish makes the links, and returns the artifact: the one outermost entry, or else the whole folder.
func (u *unpacker) finish() (string, error) {
	if err := u.files.MkdirAll(u.folder); err != nil {
		return "", err
	}
	outermost, err := u.files.List(u.folder)
	if err != nil {
		return "", err
	}
	root, isOutermost := "", func(l link) bool { return !strings.Contains(l.name, "/") }
	if len(outermost) == 1 && !slices.ContainsFunc(u.links, isOutermost) {
		root = outermost[0] + "/"
	}
	for _, l := range u.links {
		if !staysInside(strings.TrimPrefix(l.name, root), l.target) {
			return "", leadsOut(l.name)
		}
		// Its parents are real folders, and a link cannot take the place of one.
		if err := u.files.Symlink(l.target, path.Join(u.folder, l.name)); err != nil {
			return "", err
		}
	}
	return path.Join(u.folder, root), nil
}

// staysInside allows ".." only at the start of a target. After a name, which may be a link itself, it could lead anywhere.
func staysInside(name, target string) bool {
	rest := target
	for strings.HasPrefix(rest, "../") || strings.HasPrefix(rest, "./") {
		_, rest, _ = strings.Cut(rest, "/")
	}
	climbsLater := rest != ".." && slices.Contains(strings.Split(rest, "/"), "..")
	return !path.IsAbs(target) && !climbsLater && isInside(path.Join(path.Dir(name), target))
}
