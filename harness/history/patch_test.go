package history_test

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
)

// randomObject uses few keys, so that two objects have much in common.
func randomObject(random *rand.Rand, depth int) map[string]any {
	object := map[string]any{}
	for range random.IntN(4) {
		values := []any{"", "text", int64(random.IntN(2)), false, []any{}, []any{nil, map[string]any{"a": nil}}}
		if depth > 0 {
			values = append(values, randomObject(random, depth-1), randomObject(random, depth-1), randomObject(random, depth-1))
		}
		object[string(rune('a'+random.IntN(3)))] = values[random.IntN(len(values))]
	}
	return object
}

func encode(g gomega.Gomega, value any) string {
	data, err := json.Marshal(value)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return string(data)
}

func TestPatchesReplayEveryRevisionAndStayUnchanged(t *testing.T) {
	g, random := gomega.NewWithT(t), rand.New(rand.NewPCG(1, 2))
	var state map[string]any
	var patches []map[string]any
	var asMade []string
	for range 2000 {
		next := randomObject(random, 3)
		patch := history.MergePatch(state, next)
		patches, asMade = append(patches, patch), append(asMade, encode(g, patch))
		state = history.ApplyPatch(state, patch)
		g.Expect(state).To(gomega.Equal(next))
		g.Expect(history.MergePatch(state, next)).To(gomega.BeEmpty())
	}
	for i, patch := range patches {
		g.Expect(encode(g, patch)).To(gomega.Equal(asMade[i]))
	}
}

func TestPatchHoldsOnlyWhatChanged(t *testing.T) {
	g := gomega.NewWithT(t)
	before := map[string]any{"same": 1, "gone": 1, "nulled": 1, "inner": map[string]any{"same": 1, "changed": 1}}
	after := map[string]any{"same": 1, "nulled": nil, "neverSet": nil, "inner": map[string]any{"same": 1, "changed": 2}}
	g.Expect(encode(g, history.MergePatch(before, after))).To(gomega.MatchJSON(`{"gone": null, "nulled": null, "inner": {"changed": 2}}`))
}
