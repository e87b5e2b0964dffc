package explore

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/internal/explore/coverage"
)

func TestASoundPlayMovesTheBlameToTheOtherFeatures(t *testing.T) {
	const common, this, that = 1, 2, 3
	g, c := gomega.NewWithT(t), &causes{records: map[uint64]record{}}
	differing := coverage.Set{common, this, that}
	for range 20 {
		c.noteSound(coverage.Features{All: coverage.Set{common}})
	}
	c.noteDifference(differing)
	g.Expect(c.cluesIn(differing).chanceIn(coverage.Set{common})).To(gomega.BeNumerically("<", hopeless))
	g.Expect(c.cluesIn(differing).chanceIn(coverage.Set{this})).To(gomega.BeNumerically("~", 0.5, 0.01))

	c.noteSound(coverage.Features{All: coverage.Set{common, this}})
	g.Expect(c.cluesIn(differing).chanceIn(coverage.Set{this})).To(gomega.BeNumerically("<", leapChance))
	g.Expect(c.cluesIn(differing).chanceIn(coverage.Set{that})).To(gomega.BeNumerically(">", 0.8))
}
