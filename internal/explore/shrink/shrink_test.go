package shrink_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/internal/explore/flow"
	"github.com/wfconform/wfconform/internal/explore/generate"
	"github.com/wfconform/wfconform/internal/explore/shrink"
)

func hasRetriedHook(c *flow.Case) bool {
	return slices.ContainsFunc(c.Sites(), func(s *flow.Site) bool { return s.Subject != nil && s.Template.RetryStrategy != nil })
}

func TestWhateverWasDrawnOnlyWhatMattersIsLeft(t *testing.T) {
	g, shrunk := gomega.NewWithT(t), 0
	for seed := uint64(0); shrunk < 20; seed++ {
		c := generate.New(rand.New(rand.NewPCG(seed, 0)))
		if !hasRetriedHook(c) {
			continue
		}
		shrunk++
		before := flow.Text(c)
		smallest := shrink.Shrinker{Try: func(_, smaller *flow.Case) shrink.Answer {
			if !smaller.IsWhole() {
				t.Errorf("an edit broke the case: %s", flow.Text(smaller))
			}
			return map[bool]shrink.Answer{true: shrink.Shows, false: shrink.Gone}[hasRetriedHook(smaller)]
		}}.Shrink(c)
		g.Expect(flow.Text(c)).To(gomega.Equal(before))
		g.Expect(hasRetriedHook(smallest)).To(gomega.BeTrue())
		g.Expect(len(smallest.Sites())).To(gomega.BeNumerically("<=", 3), flow.Text(smallest))
		g.Expect(len(flow.Text(smallest))).To(gomega.BeNumerically("<=", 200), flow.Text(smallest))
	}
}

func TestEnoughEndsItBeforeAnyTry(t *testing.T) {
	c := generate.New(rand.New(rand.NewPCG(1, 0)))
	shrinker := shrink.Shrinker{Try: func(_, _ *flow.Case) shrink.Answer { return shrink.Shows }, Enough: func(*flow.Case) bool { return true }}
	gomega.NewWithT(t).Expect(shrinker.Shrink(c)).To(gomega.BeIdenticalTo(c))
}
