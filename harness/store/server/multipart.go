package server

import (
	"crypto/rand"
	"encoding/hex"
	"io"
	"strings"

	"github.com/johannesboyne/gofakes3"
)

var _ gofakes3.MultipartBackend = (*disk)(nil)

// upload is an object that arrives in parts.
type upload struct {
	key   string
	meta  map[string]string
	parts map[int]*part
}

func (u *upload) discard() {
	for _, p := range u.parts {
		_ = p.file.Close()
	}
}

func (d *disk) CreateMultipartUpload(_, key string, meta map[string]string) (gofakes3.UploadID, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	id := gofakes3.UploadID(rand.Text())
	d.uploads[id] = &upload{key: key, meta: meta, parts: map[int]*part{}}
	return id, nil
}

// withUpload calls do under the lock.
func (d *disk) withUpload(key string, id gofakes3.UploadID, do func(*upload) error) error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if u := d.uploads[id]; u != nil && u.key == key {
		return do(u)
	}
	return gofakes3.ErrNoSuchUpload
}

func (d *disk) UploadPart(_, key string, id gofakes3.UploadID, number int, size int64, input io.Reader) (string, error) {
	received, err := d.receive(input, size)
	if err != nil {
		return "", err
	}
	unused := received
	err = d.withUpload(key, id, func(u *upload) error {
		unused, u.parts[number] = u.parts[number], received
		return nil
	})
	if unused != nil {
		_ = unused.file.Close()
	}
	return gofakes3.FormatETag(received.hash), err
}

func (d *disk) CompleteMultipartUpload(_, key string, id gofakes3.UploadID, request *gofakes3.CompleteMultipartUploadRequest) (gofakes3.VersionID, string, error) {
	var whole *blob
	err := d.withUpload(key, id, func(u *upload) error {
		var parts []*part
		for i, listed := range request.Parts {
			p := u.parts[listed.PartNumber]
			if p == nil || strings.Trim(listed.ETag, `"`) != hex.EncodeToString(p.hash) {
				return gofakes3.ErrInvalidPart
			} else if i > 0 && listed.PartNumber <= request.Parts[i-1].PartNumber {
				return gofakes3.ErrInvalidPartOrder
			}
			parts = append(parts, p)
		}
		for _, listed := range request.Parts {
			delete(u.parts, listed.PartNumber)
		}
		u.discard()
		delete(d.uploads, id)
		whole = newBlob(u.meta, parts...)
		return nil
	})
	if err != nil {
		return "", "", err
	}
	d.replace(key, whole)
	return "", gofakes3.FormatETag(whole.hash), nil
}

func (d *disk) AbortMultipartUpload(_, key string, id gofakes3.UploadID) error {
	return d.withUpload(key, id, func(u *upload) error {
		u.discard()
		delete(d.uploads, id)
		return nil
	})
}

func (*disk) ListMultipartUploads(string, *gofakes3.UploadListMarker, gofakes3.Prefix, int64) (*gofakes3.ListMultipartUploadsResult, error) {
	return nil, gofakes3.ErrNotImplemented
}

func (*disk) ListParts(string, string, gofakes3.UploadID, int, int64) (*gofakes3.ListMultipartUploadPartsResult, error) {
	return nil, gofakes3.ErrNotImplemented
}
