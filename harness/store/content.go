package store

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"maps"
	"path"
	"slices"
	"unicode/utf8"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

const (
	// MostDescribed is the size of the largest object that is looked into, packed or unpacked.
	MostDescribed = 1 << 20
	// mostText is the size of the largest text that a history keeps.
	mostText = 64 << 10
)

// Pack gives the bytes of a scenario's content.
func Pack(content scenario.Content) ([]byte, error) {
	var packed bytes.Buffer
	var err error
	switch content.Archive {
	case scenario.Zip:
		err = packZip(&packed, content.Files)
	case scenario.Tar:
		err = packTar(&packed, content.Files)
	case scenario.TGZ:
		compressed := gzip.NewWriter(&packed)
		err = errors.Join(packTar(compressed, content.Files), compressed.Close())
	default:
		return []byte(content.Text), nil
	}
	return packed.Bytes(), err
}

func packTar(to io.Writer, files map[string]string) error {
	archive := tar.NewWriter(to)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := archive.WriteHeader(&tar.Header{Typeflag: tar.TypeReg, Name: name, Mode: 0o644, Size: int64(len(files[name]))}); err != nil {
			return err
		}
		if _, err := io.WriteString(archive, files[name]); err != nil {
			return err
		}
	}
	return archive.Close()
}

func packZip(to io.Writer, files map[string]string) error {
	archive := zip.NewWriter(to)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		header.SetMode(0o644)
		file, err := archive.CreateHeader(header)
		if err == nil {
			_, err = io.WriteString(file, files[name])
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

// Describe says what a history keeps of an object. data is its content, and may be left out above MostDescribed.
func Describe(size int64, data []byte) history.Stored {
	object := history.Stored{Size: size}
	if size > MostDescribed {
		return object
	}
	if isText(data) {
		object.Text = new(string(data))
	} else if files, err := zipFiles(data); err == nil {
		object.Format, object.Files = string(scenario.Zip), files
	} else if files, err := tarFiles(bytes.NewReader(data)); err == nil {
		object.Format, object.Files = string(scenario.Tar), files
	} else if files, err := tgzFiles(data); err == nil {
		object.Format, object.Files = string(scenario.TGZ), files
	}
	return object
}

func isText(data []byte) bool {
	return len(data) <= mostText && utf8.Valid(data) && !bytes.Contains(data, []byte{0})
}

// unpacked gathers an archive's files until they come to more than MostDescribed.
type unpacked struct {
	files map[string]string
	size  int
}

// add keeps an empty text for a file that is none.
func (u *unpacked) add(name string, file io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(file, MostDescribed+1))
	if u.size += len(name) + len(data); u.size > MostDescribed {
		return errors.New("the archive is too large to describe")
	}
	if !isText(data) {
		data = nil
	}
	u.files[path.Clean(name)] = string(data)
	return err
}

func tgzFiles(data []byte) (map[string]string, error) {
	inflated, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return tarFiles(inflated)
}

func tarFiles(from io.Reader) (map[string]string, error) {
	archive, found := tar.NewReader(from), unpacked{files: map[string]string{}}
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return found.files, nil
		}
		if err == nil && header.Typeflag == tar.TypeReg {
			err = found.add(header.Name, archive)
		}
		if err != nil {
			return nil, err
		}
	}
}

func zipFiles(data []byte) (map[string]string, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	found := unpacked{files: map[string]string{}}
	for _, entry := range archive.File {
		if !entry.Mode().IsRegular() {
			continue
		}
		file, err := entry.Open()
		if err == nil {
			err = errors.Join(found.add(entry.Name, file), file.Close())
		}
		if err != nil {
			return nil, err
		}
	}
	return found.files, nil
}
