package world

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"path"

	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/internal/artifact/transfer"
)

// noteAbsentPart follows the loading of an input, which may be an optional part of an earlier step's folder.
func (p *pod) noteAbsentPart(files artifact.Files, item transfer.Item, at artifact.Location) {
	if _, saved := p.w.savedAround(at); saved {
		if _, err := files.Stat(item.Local); err != nil {
			p.note(Decision{Kind: noteAbsentPart})
		}
	}
}

// inspected is a store that notes an archive whose first entry is its own folder.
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
		if first, err := tar.NewReader(compressed).Next(); err == nil && path.Clean(first.Name) == "." {
			s.pod.note(Decision{Kind: noteDotEntry})
		}
	}
	return io.NopCloser(bytes.NewReader(data)), err
}
