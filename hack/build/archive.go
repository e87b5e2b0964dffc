package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

func writeArchive(file string, files fs.FS, write func(io.Writer, fs.FS) error) error {
	var archive bytes.Buffer
	if err := errors.Join(write(&archive, files), os.MkdirAll(filepath.Dir(file), 0o755)); err != nil {
		return err
	}
	if err := os.WriteFile(file, archive.Bytes(), 0o644); err != nil {
		_ = os.Remove(file) // Half an archive must not get a checksum.
		return err
	}
	return nil
}

func writeZip(out io.Writer, files fs.FS) error {
	archive := zip.NewWriter(out)
	return errors.Join(archive.AddFS(files), archive.Close())
}

// writeTarball leaves out the builder's user and umask, which tar.Writer.AddFS would record.
func writeTarball(out io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		header := &tar.Header{Name: name, Size: int64(len(data)), Mode: 0o644, ModTime: info.ModTime()}
		if info.Mode()&0o100 != 0 {
			header.Mode = 0o755
		}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		_, err = archive.Write(data)
		return err
	})
	return errors.Join(err, archive.Close(), compressed.Close())
}
