// Package duration reads and words durations as the Workflow API does.
package duration

import (
	"fmt"
	"strconv"
	"time"
)

// Parse reads a Go duration, or a whole number of seconds.
func Parse(text string) (time.Duration, error) {
	if seconds, err := strconv.ParseInt(text, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, nil
	}
	d, err := time.ParseDuration(text)
	if err != nil {
		return 0, fmt.Errorf("unable to parse %s as a duration: %w", text, err)
	}
	return d, nil
}

// Words gives a duration in its two largest units, such as "1 minute 20 seconds".
func Words(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < time.Minute:
		return count(d/time.Second, "second")
	case d < time.Hour:
		return fmt.Sprintf("%s %d seconds", count(d/time.Minute, "minute"), d%time.Minute/time.Second)
	case d < day:
		return fmt.Sprintf("%s %d minutes", count(d/time.Hour, "hour"), d%time.Hour/time.Minute)
	}
	return fmt.Sprintf("%s %d hours", count(d/day, "day"), d%day/time.Hour)
}

func count(n time.Duration, unit string) string {
	if n == 1 {
		return "1 " + unit
	}
	return fmt.Sprintf("%d %ss", n, unit)
}
