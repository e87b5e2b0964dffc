package world

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/internal/artifact/transfer"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/world/internal/memfs"
)

// noteAbsentPart follows the loading of an input, which may be an optional part of an earlier step's folder.
func (p *pod) noteAbsentPart(files artifact.Files, item transfer.Item, at artifact.Location) {
	if _, saved := p.w.savedAround(at); saved {
		if _, err := files.Stat(item.Local); err != nil {
			p.note(Decision{Kind: noteAbsentPart})
		}
	}
}

func (c *container) noteZippedFiles(keep *executor.Keep) {
	for _, output := range keep.Outputs {
		entry, err := memfs.Files{FS: c.kernel.FS}.Stat(output.From(path.Join("/", c.spec.WorkingDir)))
		if err == nil && output.Archive.IsZip() && entry.Mode.IsRegular() {
			c.pod.note(Decision{Kind: noteZippedFile})
		}
	}
}

// inspected is a store that notes an archive whose first entry is its own folder, or that writes through a link.
type inspected struct {
	artifact.Store
	pod *pod
}

func (s inspected) Open(ctx context.Context, at artifact.Location) (io.ReadCloser, error) {
	content, err := s.Store.Open(ctx, at)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(content)
	if compressed, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		s.inspect(tar.NewReader(compressed))
	}
	return io.NopCloser(bytes.NewReader(data)), err
}

// inspect reads no further than a few entries and bytes, since the archive may be a bomb.
func (s inspected) inspect(archive *tar.Reader) {
	const mostEntries, mostBytes = 100, 1 << 20
	var links []string
	for i := range mostEntries {
		entry, err := archive.Next()
		if err != nil {
			return
		}
		name := path.Clean(entry.Name)
		switch {
		case i == 0 && name == ".":
			s.pod.note(Decision{Kind: noteDotEntry})
		case entry.Typeflag == tar.TypeSymlink && path.IsAbs(entry.Linkname):
			links = append(links, name+"/")
		case slices.ContainsFunc(links, func(link string) bool { return strings.HasPrefix(name, link) }):
			s.pod.note(Decision{Kind: noteLinkEntry})
		}
		if entry.Size > mostBytes {
			return
		}
	}
}
