package exploration

import (
	"testing"
	"time"

	"github.com/onsi/gomega"
)

func TestMergeHasEachFindingOnceAtItsGravest(t *testing.T) {
	g, noon := gomega.NewWithT(t), time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	covered := func(combinations int) Coverage { return Coverage{combinations, []Feature{{"retry", 2}}} }
	var merged Report
	merged.Take(merged.Merge([]Part{
		{&Report{StartedAt: noon, DurationSeconds: 60, Counts: Counts{Workflows: 3, Open: 1}, Coverage: covered(7)},
			[]Finding{{ID: "both", Status: Gone, Seen: 1}, {ID: "mended", Status: Gone}}},
		{&Report{StartedAt: noon.Add(time.Minute), DurationSeconds: 30, Counts: Counts{Workflows: 4}, Coverage: covered(5), Shard: "2/2", Aborted: "lost"},
			[]Finding{{ID: "both", Status: Confirmed, Seen: 2}}},
	}, []Finding{{ID: "mended", Status: Confirmed}, {ID: "old", Status: Confirmed, Known: true}}))

	g.Expect(merged.Findings).To(gomega.HaveExactElements(
		gomega.And(gomega.HaveField("ID", "both"), gomega.HaveField("Seen", 3)), gomega.And(gomega.HaveField("ID", "old"), gomega.HaveField("Carried", true))))
	g.Expect(merged.Others).To(gomega.HaveExactElements(gomega.HaveField("ID", "mended")))
	g.Expect(merged.Counts).To(gomega.Equal(Counts{Workflows: 7, Open: 1, New: 1, Known: 1}))
	g.Expect(merged.Coverage).To(gomega.Equal(Coverage{7, []Feature{{"retry", 4}}}))
	g.Expect(merged.Aborted).To(gomega.Equal("shard 2/2: lost"))
	g.Expect(merged.DurationSeconds).To(gomega.Equal(90.0))
}
