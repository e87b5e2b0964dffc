package server

import (
	"bytes"
	"context"
	"io"
	"maps"
	"net/http"
	"slices"
	"sync"

	"github.com/johannesboyne/gofakes3"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/store"
)

// disk is a backend of gofakes3 with one bucket. Those that come with it keep an upload's parts in memory,
// or map keys to paths, where `a` and `a/b` cannot both exist.
type disk struct {
	http.Handler
	spoil func(error)

	mutex   sync.Mutex
	objects map[string]*blob
	uploads map[gofakes3.UploadID]*upload
}

func newDisk(spoil func(error)) *disk {
	d := &disk{spoil: spoil, objects: map[string]*blob{}, uploads: map[gofakes3.UploadID]*upload{}}
	d.Handler = gofakes3.New(d).Server()
	return d
}

func (d *disk) put(_ context.Context, key string, data []byte) error {
	_, err := d.PutObject(Bucket, key, nil, bytes.NewReader(data), int64(len(data)), nil)
	return err
}

func (d *disk) look(_ context.Context, key string) (*history.Stored, error) {
	object, err := d.GetObject(Bucket, key, nil)
	if gofakes3.HasErrorCode(err, gofakes3.ErrNoSuchKey) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return describe(object.Size, object.Contents)
}

func describe(size int64, content io.ReadCloser) (*history.Stored, error) {
	defer func() { _ = content.Close() }()
	if size > store.MostDescribed {
		return new(store.Describe(size, nil)), nil
	}
	data, err := io.ReadAll(content)
	return new(store.Describe(size, data)), err
}

func (d *disk) remove(_ context.Context, key string) error {
	d.replace(key, nil)
	return nil
}

// replace deletes the key if the blob is nil.
func (d *disk) replace(key string, with *blob) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	_ = d.objects[key].Close()
	if d.objects[key] = with; with == nil {
		delete(d.objects, key)
	}
}

func (d *disk) PutObject(_, key string, meta map[string]string, input io.Reader, size int64, conditions *gofakes3.PutConditions) (result gofakes3.PutObjectResult, err error) {
	if conditions != nil {
		return result, gofakes3.ErrNotImplemented
	}
	whole, err := d.receive(input, size)
	if err == nil {
		d.replace(key, newBlob(meta, whole))
	}
	return result, err
}

func (d *disk) GetObject(_, key string, wanted *gofakes3.ObjectRangeRequest) (*gofakes3.Object, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	b := d.objects[key]
	if b == nil {
		return nil, gofakes3.KeyNotFound(key)
	}
	span, err := wanted.Range(b.size)
	if err != nil {
		return nil, err
	}
	start, length := int64(0), b.size
	if span != nil {
		start, length = span.Start, span.Length
	}
	meta := map[string]string{"Last-Modified": b.modified.UTC().Format(http.TimeFormat), "Content-Type": b.meta["Content-Type"]}
	return &gofakes3.Object{Name: key, Metadata: meta, Size: b.size, Hash: b.hash, Range: span, Contents: b.open(start, length)}, nil
}

func (d *disk) HeadObject(bucket, key string) (*gofakes3.Object, error) {
	return d.GetObject(bucket, key, nil)
}

func (d *disk) DeleteObject(_, key string) (gofakes3.ObjectDeleteResult, error) {
	d.replace(key, nil)
	return gofakes3.ObjectDeleteResult{}, nil
}

func (d *disk) DeleteMulti(_ string, keys ...string) (result gofakes3.MultiDeleteResult, _ error) {
	for _, key := range keys {
		d.replace(key, nil)
		result.Deleted = append(result.Deleted, gofakes3.ObjectID{Key: key})
	}
	return result, nil
}

func (d *disk) CopyObject(fromBucket, from, toBucket, to string, meta map[string]string) (gofakes3.CopyObjectResult, error) {
	return gofakes3.CopyObject(d, fromBucket, from, toBucket, to, meta)
}

func (d *disk) ListBucket(_ string, prefix *gofakes3.Prefix, page gofakes3.ListBucketPage) (*gofakes3.ObjectList, error) {
	// gofakes3 then asks for the whole list.
	if !page.IsEmpty() {
		return nil, gofakes3.ErrInternalPageNotImplemented
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	list := gofakes3.NewObjectList()
	for _, key := range slices.Sorted(maps.Keys(d.objects)) {
		var match gofakes3.PrefixMatch
		switch b := d.objects[key]; {
		case !prefix.Match(key, &match):
		case match.CommonPrefix:
			list.AddPrefix(match.MatchedPart)
		default:
			list.Add(&gofakes3.Content{Key: key, LastModified: gofakes3.NewContentTime(b.modified), ETag: gofakes3.FormatETag(b.hash), Size: b.size})
		}
	}
	return list, nil
}

func (*disk) BucketExists(name string) (bool, error)      { return name == Bucket, nil }
func (*disk) CreateBucket(string) error                   { return gofakes3.ErrBucketAlreadyExists }
func (*disk) ListBuckets() ([]gofakes3.BucketInfo, error) { return nil, gofakes3.ErrNotImplemented }
func (*disk) DeleteBucket(string) error                   { return gofakes3.ErrNotImplemented }
func (*disk) ForceDeleteBucket(string) error              { return gofakes3.ErrNotImplemented }
