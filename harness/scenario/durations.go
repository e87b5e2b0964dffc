package scenario

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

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
	if hasInterval(value) {
		return stretchIntervals(value, scale)
	}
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
		if _, ok := durationOf(value); !ok && !hasInterval(value) {
			return fmt.Errorf("%s is %v, which is not a duration", end, value)
		}
	}
	return nil
}
