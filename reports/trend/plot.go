package trend

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/reports"
)

// In every drawing, a run is one unit wide, and the height is 100.
const height = 100

// Up to mostApart runs are drawn with gaps between them. A line has at most mostBends, which is all that the eye can follow in a row.
const mostApart, mostBends = 60, 60

// shape is a path, and the class that gives its colour.
type shape struct{ Class, Path string }

// plot is bars over time.
type plot struct {
	Title, Top string
	Shapes     []shape
	Legend     []layer
}

// layer is one colour in a stack of bars.
type layer struct {
	Class, Title string
	values       []float64
}

// bar covers some columns from one height to another, both counted from the bottom.
func bar(column, span, columns int, from, to float64) string {
	gap := 0.0
	if columns <= mostApart {
		gap = 0.12
	}
	return fmt.Sprintf("M%.5g %.3gh%.5gV%.3gh-%.5[3]gz", float64(column)+gap/2, height-from, float64(span)-gap, height-to)
}

// stack draws layers on each other, on a scale that ends at top. What lies above that is cut off.
func stack(title string, top float64, topLabel string, layers ...layer) plot {
	p, below := plot{Title: title, Top: topLabel}, make([]float64, len(layers[0].values))
	for _, l := range layers {
		var path strings.Builder
		for column, value := range l.values {
			if above := min(below[column]+value*height/top, height); above > below[column] {
				path.WriteString(bar(column, 1, len(below), below[column], above))
				below[column] = above
			}
		}
		if path.Len() > 0 {
			p.Shapes, p.Legend = append(p.Shapes, shape{l.Class, path.String()}), append(p.Legend, l)
		}
	}
	return p
}

// roundUp is the least number that is easy to read, and that holds a value.
func roundUp(value float64) float64 {
	if value <= 0 {
		return 1
	}
	unit := math.Pow(10, math.Floor(math.Log10(value)))
	return math.Ceil(value/unit) * unit
}

// cell is a column of a strip. Its class is that of an outcome.
type cell struct {
	column int
	class  string
}

// strip draws outcomes in a row. Their heights differ too, so that colour is not the only sign.
func strip(cells []cell, columns int) (shapes []shape) {
	for _, kind := range []struct {
		class string
		top   float64
	}{{"passed", 35}, {"skipped", 12}, {"unsupported", 12}, {"inconclusive", 62}, {"known", height}, {"failed", height}} {
		var path strings.Builder
		for i := 0; i < len(cells); i++ {
			if cells[i].class != kind.class {
				continue
			}
			from, span := cells[i].column, 1
			for ; columns > mostApart && i+1 < len(cells) && cells[i+1] == (cell{from + span, kind.class}); i++ {
				span++
			}
			path.WriteString(bar(from, span, columns, 0, kind.top))
		}
		if path.Len() > 0 {
			shapes = append(shapes, shape{kind.class, path.String()})
		}
	}
	return shapes
}

// line is a scenario's durations over time.
type line struct{ Path, Top, Typical string }

// durations draws those of a track of verdicts. Where they are many, each bend is the median of some.
func durations(t track) *line {
	if len(t) == 0 {
		return nil
	}
	bends, top := slices.Collect(slices.Chunk(t, (len(t)+mostBends-1)/mostBends)), 0.0
	for _, bend := range bends {
		top = max(top, bend.medianSeconds())
	}
	top = roundUp(max(top*1.05, 0.1))
	var path strings.Builder
	for _, bend := range bends {
		fmt.Fprintf(&path, "L%g %.0f", float64(bend[0].column+bend.last().column+1)/2, height-bend.medianSeconds()*height/top)
	}
	// The last step gives a single run a dot.
	return &line{"M" + path.String()[1:] + "h0", length(top), length(t.tail(recentShown).medianSeconds())}
}

func (t track) medianSeconds() float64 {
	seconds := make([]float64, len(t))
	for i, p := range t {
		seconds[i] = p.seconds
	}
	slices.Sort(seconds)
	return seconds[(len(t)-1)/2]
}

func length(seconds float64) string {
	if seconds >= 100 {
		return fmt.Sprintf("%.4g min", math.Round(seconds/6)/10)
	}
	return fmt.Sprintf("%.3g s", math.Round(seconds*10)/10)
}

// axis is the runs of a plot.
type axis []reports.Moment

// tick is a place on the axis, as a share of its width. Text is "" where there is no room.
type tick struct{ At, Text string }

// Days are the labels of the start, the middle and the end.
func (a axis) Days() []string {
	if len(a) < 5 || len(a)%2 == 0 && len(a) < mostApart {
		return []string{a[0].Day(), a[len(a)-1].Day()}[:min(len(a), 2)]
	}
	return []string{a[0].Day(), a[len(a)/2].Day(), a[len(a)-1].Day()}
}

// Versions marks where the engine's version changed, unless it does so too often to draw.
func (a axis) Versions() (ticks []tick) {
	const most, room = 24, 0.2
	free := 0.0
	for i, moment := range a {
		if i > 0 && moment.Version == a[i-1].Version {
			continue
		}
		at := float64(i) / float64(len(a))
		mark := tick{At: fmt.Sprintf("%.2f%%", at*100)}
		if at >= free && at <= 1-room/2 {
			mark.Text, free = fmt.Sprintf("%.12s", moment.Version), at+room
		}
		if ticks = append(ticks, mark); len(ticks) > most {
			return nil
		}
	}
	return ticks
}
