package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// lag is a span in which something other than the engine was slow.
type lag struct {
	source   history.LagSource
	from, to time.Duration
}

func lagOf(event history.Event, reaction time.Duration) lag {
	span := lag{event.Lag.Source, event.At - event.Lag.Delay, event.At}
	if span.source == history.LagRestart {
		// An engine that is up has yet to fill its caches, and then to react.
		span.to += 2 * reaction
	}
	return span
}

var (
	// inObservation can make the harness see a thing later than it happened.
	inObservation = []history.LagSource{history.LagAPI, history.LagHarness}
	// inStaging can keep a step from being taken in time.
	inStaging = []history.LagSource{history.LagAPI, history.LagHarness, history.LagNode}
	// outsideEngine can make a sound engine late.
	outsideEngine = []history.LagSource{history.LagAPI, history.LagHarness, history.LagCPU, history.LagNode, history.LagRestart}
)

// promptNode is how long a node may take to start a pod, or to report a container's exit.
const promptNode = 2 * time.Second

// podLags finds the lag that the pods' own timestamps show.
func podLags(state *replay.State) []lag {
	var lags []lag
	for _, pod := range state.Pods {
		// A creation that is seen long after its timestamp shows that the watch is behind.
		if pod.Created.Latest > pod.Created.Earliest+promptNode {
			lags = append(lags, lag{history.LagAPI, pod.Created.Earliest + history.Resolution, pod.Created.Latest})
		}
		lags = append(lags, startLags(pod)...)
		for _, moment := range []*history.Moment{pod.Exited, pod.Ended} {
			if moment != nil && moment.Latest > moment.Earliest+promptNode {
				lags = append(lags, lag{history.LagNode, moment.Earliest + promptNode, moment.Latest})
			}
		}
	}
	return lags
}

// startLags is the time that the node took to start a pod, without the scenario's own hold. An empty span counts for nothing.
func startLags(pod *replay.Pod) []lag {
	if pod.Started == nil {
		return nil
	}
	from, to := pod.Created.Latest+promptNode, pod.Started.Latest
	if pod.Hold == nil {
		return []lag{{history.LagNode, from, to}}
	}
	return []lag{{history.LagNode, from, min(pod.Hold.From, to)}, {history.LagNode, pod.Hold.To + promptNode, to}}
}

// lagBetween measures how much of a span was under lag from the sources, and says so in words.
func (e *evidence) lagBetween(from, to time.Duration, sources []history.LagSource) (time.Duration, string) {
	slices.SortStableFunc(e.lags, func(a, b lag) int { return cmp.Compare(a.from, b.from) })
	var total time.Duration
	var names []string
	for _, lag := range e.lags {
		start, end := max(lag.from, from), min(lag.to, to)
		if end <= start || !slices.Contains(sources, lag.source) {
			continue
		}
		total, from = total+end-start, end
		if !slices.Contains(names, string(lag.source)) {
			names = append(names, string(lag.source))
		}
	}
	if total == 0 {
		return 0, ""
	}
	return total, fmt.Sprintf("%s lagged for %s", strings.Join(names, " and "), replay.Seconds(total))
}

// excuse names the lag in a span if there was enough of it to explain a miss.
func (e *evidence) excuse(miss, from, to time.Duration, sources []history.LagSource) string {
	if delay, words := e.lagBetween(from, to, sources); delay >= miss {
		return words
	}
	return ""
}
