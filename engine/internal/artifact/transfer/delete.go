package transfer

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/artifact"
)

// Delete removes each item from its store. One that is not there counts as removed.
func (p *Plan) Delete(ctx context.Context, store artifact.Store) (outcome Outcome) {
	// Attempts may share a key. Once its file is gone, a second look would take it for a folder.
	removed := map[string]bool{}
	for _, item := range p.Items {
		at := p.Where(item)
		err := remove(ctx, store, at, item.Archive.IsNone() && !removed[at.String()])
		removed[at.String()] = removed[at.String()] || err == nil
		if err != nil {
			err = fmt.Errorf("artifact %s failed to be deleted from %s: %w", item.Name, p.Where(item), err)
		}
		outcome.Add(item, err)
	}
	return outcome
}

// remove spares the keys below that of a single file, for they are other artifacts.
func remove(ctx context.Context, store artifact.Store, at artifact.Location, mayBeFolder bool) error {
	switch {
	case at.S3 == nil:
		return errors.New("only S3 artifacts can be deleted")
	case !mayBeFolder:
		return store.Remove(ctx, at)
	case strings.HasSuffix(at.S3.Key, "/"):
		return artifact.Delete(ctx, store, at)
	}
	file, err := store.Open(ctx, at)
	if errors.Is(err, artifact.ErrNotFound) {
		return artifact.Delete(ctx, store, at)
	} else if err != nil {
		return err
	}
	_ = file.Close() // not read
	return store.Remove(ctx, at)
}
