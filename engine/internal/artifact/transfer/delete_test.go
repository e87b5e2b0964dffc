package transfer

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/engine/internal/artifact"
)

// bucket is a store of empty objects.
type bucket struct {
	artifact.Store
	keys map[string]bool
}

func (b bucket) Open(_ context.Context, at artifact.Location) (io.ReadCloser, error) {
	if !b.keys[at.S3.Key] {
		return nil, artifact.ErrNotFound
	}
	return io.NopCloser(strings.NewReader("")), nil
}

func (b bucket) List(_ context.Context, prefix artifact.Location) ([]string, error) {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(b.keys)), func(key string) bool { return !strings.HasPrefix(key, prefix.S3.Key) }), nil
}

func (b bucket) Remove(_ context.Context, at artifact.Location) error {
	delete(b.keys, at.S3.Key)
	return nil
}

func TestAFileThatTwoAttemptsSavedIsNotTakenForAFolder(t *testing.T) {
	const item = `{"name": "out", "archive": {"none": {}}, "s3": {"endpoint": "e", "bucket": "b", "key": "reports"}}`
	g, store := gomega.NewWithT(t), bucket{keys: map[string]bool{"reports": true, "reports/other": true}}
	var plan Plan
	g.Expect(json.Unmarshal([]byte(`{"items": [`+item+`,`+item+`]}`), &plan)).To(gomega.Succeed())
	g.Expect(plan.Delete(t.Context(), store).Problem).To(gomega.BeEmpty())
	g.Expect(store.keys).To(gomega.Equal(map[string]bool{"reports/other": true}))
}
