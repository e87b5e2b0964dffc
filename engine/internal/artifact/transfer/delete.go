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
	for _, item := range p.Items {
		err := remove(ctx, store, p.Where(item), item.Archive)
		if err != nil {
			err = fmt.Errorf("artifact %s failed to be deleted from %s: %w", item.Name, p.Where(item), err)
		}
		outcome.Add(item, err)
	}
	return outcome
}

// remove spares the keys below that of a single file, for they are other artifacts. Only the key tells a folder (see [Plan.Listed]):
// in the store, a file that an earlier try has deleted looks like one.
func remove(ctx context.Context, store artifact.Store, at artifact.Location, archive *artifact.Archive) error {
	switch {
	case at.S3 == nil:
		return errors.New("only S3 artifacts can be deleted")
	case archive.IsNone() && strings.HasSuffix(at.S3.Key, "/"):
		return artifact.Delete(ctx, store, at)
	}
	return store.Remove(ctx, at)
}
