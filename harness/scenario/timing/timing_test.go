package timing_test

import (
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario/timing"
)

func TestDistanceAndAllowance(t *testing.T) {
	header := history.Header{Scale: 3, Reaction: 10 * time.Second}
	for text, want := range map[string]struct{ distance, allowance float64 }{
		"failed":                           {0, 10},
		"failed + 2s":                      {6, 16},
		"failed+1m30s":                     {270, 280},
		"failed + 2*3s + 2*reaction":       {38, 38},
		"failed + 10s - reaction":          {20, 20},
		" began(a(0)) + 1.5s - 2 * 250ms ": {3, 13},
	} {
		t.Run(text, func(t *testing.T) {
			g := gomega.NewWithT(t)
			var parsed timing.Time
			g.Expect(parsed.UnmarshalText([]byte(text))).To(gomega.Succeed())
			g.Expect(parsed.Distance(header).Seconds()).To(gomega.Equal(want.distance))
			g.Expect(parsed.Allowance(header).Seconds()).To(gomega.Equal(want.allowance))
		})
	}
}

func TestBound(t *testing.T) {
	g := gomega.NewWithT(t)
	for comparator, notAfter := range map[string]bool{"<": true, "<=": true, ">": false, ">=": false} {
		text := "created(a(0:x y)(1)) " + comparator + " completed($copy) + 1s"
		var bound timing.Bound
		g.Expect(bound.UnmarshalText([]byte(text))).To(gomega.Succeed())
		g.Expect(bound.NotAfter).To(gomega.Equal(notAfter))
		g.Expect(bound.Subject).To(gomega.Equal(timing.Point{Name: "created", Of: "a(0:x y)(1)"}))
		g.Expect([]string{bound.Subject.Alias("wf"), bound.Limit.From.Alias("wf")}).To(gomega.Equal([]string{"wf", "copy"}))
		g.Expect(bound.String()).To(gomega.Equal(text))
	}
}

func TestOrder(t *testing.T) {
	g := gomega.NewWithT(t)
	var order timing.Order
	g.Expect(order.UnmarshalText([]byte("failed < exited(a) <= deleted"))).To(gomega.Succeed())
	g.Expect(order).To(gomega.Equal(timing.Order{{Name: "failed"}, {Name: "exited", Of: "a"}, {Name: "deleted"}}))
	for _, text := range []string{"failed", "a > b", "a < b + 1s", "a <"} {
		g.Expect(order.UnmarshalText([]byte(text))).NotTo(gomega.Succeed(), text)
	}
}

func TestSyntaxErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                   "expected a mark or an event",
		"a = b":              "expected one of <, <=, > and >=",
		"a < b + 5":          "expected a duration",
		"a < b + 1.2.3s":     "1.2.3s",
		"a < b + 5sec":       `unexpected "ec"`,
		"a < b < c":          `unexpected "< c"`,
		"creatd(a) < b":      `unknown event "creatd"`,
		"created < b":        "created needs a node",
		"created(a(0) < b":   "a bracket is not closed",
		"a < b + 9999*9999h": "too long",
	} {
		err := new(timing.Bound).UnmarshalText([]byte(text))
		gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.ContainSubstring(want)), text)
	}
}

func TestMarkNames(t *testing.T) {
	for name, want := range map[string]bool{"failed": true, "try_2": true, "": false, "a-b": false, "2nd": false, "reaction": false, "deleted": false} {
		if timing.IsMarkName(name) != want {
			t.Errorf("IsMarkName(%q) is not %t", name, want)
		}
	}
}

func TestAnExpressionIsPrintedAsItWasWrittenUntilItChanges(t *testing.T) {
	g := gomega.NewWithT(t)
	var bound timing.Bound
	g.Expect(bound.UnmarshalText([]byte("a < b+2*3s"))).To(gomega.Succeed())
	g.Expect(bound.String()).To(gomega.Equal("a < b+2*3s"))
	bound.Limit.Offset, bound.Limit.Reactions = 250*time.Microsecond, -1
	g.Expect(bound.String()).To(gomega.Equal("a <= b + 0.25ms - reaction"))
}
