package scenario

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// visit calls see for every entry of every mapping below value. A path joins
// the keys on the way with dots, starts with one, and leaves out list indexes.
func visit(value any, path string, see func(path string, parent map[string]any, key string)) {
	switch value := value.(type) {
	case map[string]any:
		for key := range value {
			see(path+"."+key, value, key)
			visit(value[key], path+"."+key, see)
		}
	case []any:
		for _, element := range value {
			visit(element, path, see)
		}
	}
}

// durationOf reads the API's durations: whole seconds, quoted or not, or Go's notation.
func durationOf(value any) (time.Duration, bool) {
	text := fmt.Sprint(value)
	if seconds, err := strconv.ParseInt(text, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	length, err := time.ParseDuration(text)
	return length, err == nil
}

// stretch multiplies a duration, and keeps the form that it was written in.
func stretch(value any, scale int) any {
	if seconds, isNumber := value.(int64); isNumber {
		return seconds * int64(scale)
	}
	if seconds, err := strconv.Atoi(fmt.Sprint(value)); err == nil {
		return strconv.Itoa(seconds * scale)
	}
	length, _ := durationOf(value)
	return (length * time.Duration(scale)).String()
}

func (s *Scenario) isScaled(path string) bool {
	return slices.ContainsFunc(s.Scaled, func(end string) bool { return strings.HasSuffix(path, "."+end) })
}

func (s *Scenario) checkScaled(end string) error {
	var values []any
	for _, manifest := range s.Manifests {
		visit(manifest.Object, "", func(path string, parent map[string]any, key string) {
			if strings.HasSuffix(path, "."+end) {
				values = append(values, parent[key])
			}
		})
	}
	if len(values) == 0 {
		return fmt.Errorf("no manifest has a field %s to scale", end)
	}
	for _, value := range values {
		if _, ok := durationOf(value); !ok {
			return fmt.Errorf("%s is %v, which is not a duration", end, value)
		}
	}
	return nil
}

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
	for _, manifest := range s.Manifests {
		visit(manifest.Object, "", func(_ string, parent map[string]any, key string) {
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
	lower := strings.ToLower(key)
	for _, hint := range []string{"duration", "seconds", "timeout"} {
		if length, ok := durationOf(parent[key]); ok && strings.Contains(lower, hint) {
			return length
		}
	}
	return 0
}
