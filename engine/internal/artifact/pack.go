package artifact

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
)

// Pack puts the file or folder at source into the form in which it is stored, at target. That appears whole or not at all.
// An archive has one outermost entry, named as source is.
func Pack(files Files, source string, archive *Archive, target string) error {
	if _, err := files.Stat(source); errors.Is(err, fs.ErrNotExist) {
		return ErrNotFound
	}
	partial := target + ".partial"
	var err error
	switch {
	case archive.IsNone():
		err = copyFiles(files, source, partial)
	case archive.IsZip():
		err = write(files, partial, func(w io.Writer) error { return writeZip(w, files, source) })
	default:
		level := gzip.DefaultCompression
		if archive.isTar() && archive.Tar.CompressionLevel != nil {
			level = *archive.Tar.CompressionLevel
		}
		err = write(files, partial, func(w io.Writer) error { return writeTar(w, files, source, level) })
	}
	if err != nil {
		return errors.Join(err, files.RemoveAll(partial))
	}
	return files.Rename(partial, target)
}

// copyFiles leaves links out, as an object store has none.
func copyFiles(files Files, source, target string) error {
	return walk(files, source, func(relative string, entry Entry) error {
		switch name := path.Join(target, relative); {
		case entry.Mode.IsDir():
			return files.MkdirAll(name)
		case entry.Mode.IsRegular():
			return write(files, name, fromFile(files, path.Join(source, relative)))
		}
		return nil
	})
}

func entryName(source, relative string, entry Entry) string {
	name := strings.TrimPrefix(path.Join(path.Base(source), relative), "/")
	if entry.Mode.IsDir() {
		return name + "/"
	}
	return name
}

func writeTar(w io.Writer, files Files, source string, level int) error {
	buffered := bufio.NewWriterSize(w, 64<<10)
	compressed, err := gzip.NewWriterLevel(buffered, level)
	if err != nil {
		return fmt.Errorf("archive.tar.compressionLevel: %w", err)
	}
	archive := tar.NewWriter(compressed)
	err = walk(files, source, func(relative string, entry Entry) error {
		header := &tar.Header{Name: entryName(source, relative, entry), Mode: int64(entry.Mode.Perm()), ModTime: entry.Changed}
		switch {
		case entry.Mode.IsDir():
			header.Typeflag = tar.TypeDir
		case entry.Link != "":
			header.Typeflag, header.Linkname = tar.TypeSymlink, entry.Link
		default:
			header.Typeflag, header.Size = tar.TypeReg, entry.Size
		}
		if err := archive.WriteHeader(header); err != nil || header.Typeflag != tar.TypeReg {
			return err
		}
		return fromFile(files, path.Join(source, relative))(archive)
	})
	if err != nil {
		return err
	}
	return errors.Join(archive.Close(), compressed.Close(), buffered.Flush())
}

func writeZip(w io.Writer, files Files, source string) error {
	archive := zip.NewWriter(w)
	err := walk(files, source, func(relative string, entry Entry) error {
		header := &zip.FileHeader{Name: entryName(source, relative, entry), Method: zip.Deflate, Modified: entry.Changed}
		header.SetMode(entry.Mode)
		content, err := archive.CreateHeader(header)
		switch {
		case err != nil || entry.Mode.IsDir():
			return err
		case entry.Link != "":
			return from(strings.NewReader(entry.Link))(content)
		}
		return fromFile(files, path.Join(source, relative))(content)
	})
	if err != nil {
		return err
	}
	return archive.Close()
}
