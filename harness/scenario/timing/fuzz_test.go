package timing_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/harness/scenario/timing"
)

// FuzzExpression holds that an order or a bound reads back from its parts, and that no sum overflows, which would turn a bound round.
func FuzzExpression(f *testing.F) {
	f.Add("created(a(1)) <= ended(a(0)) + 2*3s + 2*reaction")
	f.Add("submitted < mark <= exited(a(0:x y))")
	f.Add("m > submitted" + strings.Repeat(" + 9999*24h", 11))
	f.Fuzz(func(t *testing.T, text string) {
		var order, sameOrder timing.Order
		if order.UnmarshalText([]byte(text)) == nil {
			var points []string
			for _, point := range order {
				points = append(points, point.String())
			}
			if err := sameOrder.UnmarshalText([]byte(strings.Join(points, "<"))); err != nil || !slices.Equal(sameOrder, order) {
				t.Errorf("%v reads back as %v (%v)", order, sameOrder, err)
			}
		}
		var bound, again timing.Bound
		if bound.UnmarshalText([]byte(text)) != nil {
			return
		}
		limit := bound.Limit
		if !strings.Contains(text, "-") && (limit.Offset < 0 || limit.Reactions < 0) {
			t.Errorf("a sum is negative: %v and %d reactions", limit.Offset, limit.Reactions)
		}
		err := again.UnmarshalText(fmt.Appendf(nil, "%s<%s%+.9fs", bound.Subject, limit.From, limit.Offset.Seconds()))
		if err != nil || again.Subject != bound.Subject || again.Limit.From != limit.From || again.Limit.Offset != limit.Offset {
			t.Errorf("%s reads back as %s (%v)", bound, again, err)
		}
	})
}
