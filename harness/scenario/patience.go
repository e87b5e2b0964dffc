package scenario

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// Patience is how long one wait may last at a scale, however busy the engine is.
func (s *Scenario) Patience(scale int) time.Duration {
	timeout := time.Duration(s.Timeout)
	if timeout <= 0 {
		timeout = 2 * time.Minute
	}
	return timeout * time.Duration(scale)
}

// LongestSilence is the longest that the manifests or the time bounds let an engine
// do nothing, at a scale. Durations beyond the scenario's patience are taken to be never reached.
func (s *Scenario) LongestSilence(scale int) time.Duration {
	var longest time.Duration
	for _, alias := range s.Aliases() {
		for _, bound := range s.Expect.Of(alias).Timing {
			longest = max(longest, bound.Limit.Offset*time.Duration(scale))
		}
	}
	if s.Store != nil {
		for _, answers := range s.Store.Answers {
			for _, answer := range answers {
				longest = max(longest, min(time.Duration(answer.Delay+answer.Pause)*time.Duration(scale), s.Patience(scale)))
			}
		}
	}
	var objects []map[string]any
	for _, manifest := range s.Manifests {
		objects = append(objects, manifest.Object)
	}
	for _, step := range s.Steps {
		if step.Patch != nil {
			objects = append(objects, step.Patch.Merge)
		}
	}
	for _, object := range objects {
		visit(object, "", func(_ string, parent map[string]any, key string) {
			if length := silenceOf(parent, key) * time.Duration(scale); length <= s.Patience(scale) {
				longest = max(longest, length)
			}
		})
	}
	return longest
}

// Waits is a guess at how long a play spends waiting, good for ordering scenarios and no more.
func (s *Scenario) Waits() time.Duration {
	var steps time.Duration
	for _, step := range s.Steps {
		if step.Wait != nil {
			steps += step.Wait.Until.Offset + time.Duration(step.Wait.Until.Reactions)*time.Second
		} else if step.WatchFault != nil {
			steps += 2 * time.Duration(step.WatchFault.By)
		}
	}
	return max(steps, s.LongestSilence(1))
}

func silenceOf(parent map[string]any, key string) time.Duration {
	if backoff, isMap := parent[key].(map[string]any); isMap && key == "backoff" {
		base, _ := durationOf(backoff["duration"])
		factor, _ := strconv.Atoi(fmt.Sprint(backoff["factor"]))
		limit, _ := strconv.Atoi(fmt.Sprint(parent["limit"]))
		growth := min(math.Pow(float64(max(factor, 1)), float64(max(limit-1, 1))), 1000)
		// An engine may arm a wait twice.
		return 2 * base * time.Duration(growth)
	}
	if key == "schedules" || key == "schedule" {
		return waitForTick(parent[key])
	}
	lower := strings.ToLower(key)
	for _, hint := range []string{"duration", "seconds", "timeout"} {
		if strings.Contains(lower, hint) {
			length, _ := durationOf(parent[key])
			return length
		}
	}
	return 0
}
