package transfer

import (
	"context"
	"io"
	"maps"
	"os"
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

func (b bucket) Put(_ context.Context, at artifact.Location, _ io.ReaderAt, _ int64) error {
	b.keys[at.S3.Key] = true
	return nil
}

func (b bucket) List(_ context.Context, prefix artifact.Location) ([]string, error) {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(b.keys)), func(key string) bool { return !strings.HasPrefix(key, prefix.S3.Key) }), nil
}

func (b bucket) Remove(_ context.Context, at artifact.Location) error {
	delete(b.keys, at.S3.Key)
	return nil
}

func TestCollectionTakesWhatWasSavedHoweverOftenItRuns(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(dir+"/file", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, each := range []struct{ local, key, other, problem string }{
		{local: "/file", key: "reports", other: "reports/other"},
		{local: "/file", key: "reports/", other: "reports/other", problem: "ends with a slash"},
		{key: "reports", other: "reports"},
		{key: "reports/", other: "reports.old"},
		{key: "runs//reports", other: "runs/other"},
	} {
		g, store := gomega.NewWithT(t), bucket{keys: map[string]bool{each.other: true}}
		item := Item{Local: dir + each.local}
		item.Archive, item.S3 = &artifact.Archive{None: &struct{}{}}, &artifact.S3{Key: each.key}
		saving := Plan{Items: []Item{item}}
		var outcome Outcome
		isFolder, err := saving.Save(t.Context(), artifact.Mover{Store: store, Files: artifact.Disk}, item, t.TempDir())
		outcome.AddSave(item, isFolder, err)
		g.Expect(outcome.Problem).To(gomega.ContainSubstring(each.problem))
		g.Expect(len(store.keys) == 2).To(gomega.Equal(each.problem == ""))

		var collecting Plan
		for _, saved := range saving.Listed(ReadOutcome(outcome.String())) {
			collecting.Items = append(collecting.Items, Item{Artifact: saved})
		}
		for range 2 {
			g.Expect(collecting.Delete(t.Context(), store).Problem).To(gomega.BeEmpty())
			g.Expect(store.keys).To(gomega.Equal(map[string]bool{each.other: true}), "%+v", each)
		}
	}
}
