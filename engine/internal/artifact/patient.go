package artifact

import (
	"context"
	"errors"
	"io"
	"time"
)

// PassingError is a fault that may be over soon: an S3 server that cannot be reached, is overloaded, or has failed itself.
type PassingError struct{ Err error }

func (e PassingError) Error() string { return e.Err.Error() }

func (e PassingError) Unwrap() error { return e.Err }

// IsPassing reports whether a server's status stands for such a fault.
func IsPassing(status int) bool { return status >= 500 || status == 429 }

// The pauses double, and come to about half a minute.
const firstPause, lastPause = time.Second, 16 * time.Second

// Patient is a store that asks again after a [PassingError].
type Patient struct {
	Store
	// Pause may return early if ctx ends.
	Pause func(ctx context.Context, d time.Duration)
}

func (p Patient) insist(ctx context.Context, request func() error) error {
	for pause := firstPause; ; pause *= 2 {
		err := request()
		if _, passing := errors.AsType[PassingError](err); !passing || pause > lastPause || ctx.Err() != nil {
			return err
		}
		p.Pause(ctx, pause)
	}
}

// Open implements [Store].
func (p Patient) Open(ctx context.Context, at Location) (content io.ReadCloser, _ error) {
	err := p.insist(ctx, func() (err error) {
		content, err = p.Store.Open(ctx, at)
		return err
	})
	return content, err
}

// Put implements [Store].
func (p Patient) Put(ctx context.Context, at Location, content io.ReaderAt, size int64) error {
	return p.insist(ctx, func() error { return p.Store.Put(ctx, at, content, size) })
}

// List implements [Store].
func (p Patient) List(ctx context.Context, prefix Location) (keys []string, _ error) {
	err := p.insist(ctx, func() (err error) {
		keys, err = p.Store.List(ctx, prefix)
		return err
	})
	return keys, err
}

// Remove implements [Store].
func (p Patient) Remove(ctx context.Context, at Location) error {
	return p.insist(ctx, func() error { return p.Store.Remove(ctx, at) })
}
