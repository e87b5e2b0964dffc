package cron

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // The engine's image has no zone files.

	crontab "github.com/robfig/cron/v3"
)

// timetable is the ticks of all the schedules. The zero value has none.
type timetable struct {
	calendars []*crontab.SpecSchedule
	// intervals are those of `@every`. They count from origin, so that nothing that happens in between shifts them.
	intervals []time.Duration
	// origin is when the schedules came into force. Every tick is after it.
	origin time.Time
}

func parseTimetable(schedules []string, timezone string) (timetable, error) {
	if len(schedules) == 0 {
		return timetable{}, errors.New("spec.schedules needs at least one schedule")
	}
	zone, err := time.LoadLocation(timezone)
	if err != nil || zone == time.Local {
		return timetable{}, fmt.Errorf("spec.timezone %q is no IANA time zone, such as Asia/Tokyo", timezone)
	}
	var t timetable
	for i, text := range schedules {
		if err := t.add(text, zone, timezone != ""); err != nil {
			return timetable{}, fmt.Errorf("spec.schedules[%d] %q is malformed: %w", i, text, err)
		}
	}
	return t, nil
}

func (t *timetable) add(text string, zone *time.Location, isZoneGiven bool) error {
	switch hasZone := strings.HasPrefix(text, "TZ=") || strings.HasPrefix(text, "CRON_TZ="); {
	case hasZone && isZoneGiven:
		return errors.New("it names a time zone, and so does spec.timezone")
	case hasZone && !strings.Contains(text, " "): // The parser would panic.
		return errors.New("nothing follows the time zone")
	}
	schedule, err := crontab.ParseStandard(text)
	switch schedule := schedule.(type) {
	case crontab.ConstantDelaySchedule:
		t.intervals = append(t.intervals, schedule.Delay)
	case *crontab.SpecSchedule:
		if schedule.Location == time.Local {
			schedule.Location = zone
		}
		t.calendars = append(t.calendars, schedule)
	}
	return err
}

// next is the first tick after a time, or zero if there is none.
func (t timetable) next(after time.Time) time.Time {
	after = later(after, t.origin)
	var ticks []time.Time
	for _, calendar := range t.calendars {
		if tick := nextIn(*calendar, after); !tick.IsZero() {
			ticks = append(ticks, tick)
		}
	}
	for _, interval := range t.intervals {
		ticks = append(ticks, t.origin.Add(after.Sub(t.origin).Truncate(interval)+interval))
	}
	if len(ticks) == 0 {
		return time.Time{}
	}
	return slices.MinFunc(ticks, time.Time.Compare).UTC()
}

// nextIn asks the calendar about one period between clock changes at a time. By itself, it loses a day's tick where the clock moves by half an hour.
func nextIn(calendar crontab.SpecSchedule, after time.Time) time.Time {
	const mostPeriods = 20
	from := after.Add(time.Second).In(calendar.Location)
	for range mostPeriods {
		calendar.Location = time.FixedZone(from.Zone())
		tick := calendar.Next(from.Add(-time.Second))
		_, end := from.ZoneBounds()
		if tick.IsZero() || end.IsZero() || tick.Before(end) {
			return tick
		}
		from = later(end, from.Add(time.Second))
	}
	return time.Time{}
}

// latest is the last tick after one time and up to another, or zero. It looks back in doubling steps, so a long gap costs little.
func (t timetable) latest(after, until time.Time) (latest time.Time) {
	after = later(after, t.origin)
	for span := time.Second; span > 0; span *= 2 {
		from := later(after, until.Add(-span))
		for tick := t.next(from); !tick.IsZero() && !tick.After(until); tick = t.next(tick) {
			latest = tick
		}
		if !latest.IsZero() || from.Equal(after) {
			break
		}
	}
	return latest
}

// hasBarren reports a schedule that names a day which never comes, such as 30 February.
func (t timetable) hasBarren() bool {
	return slices.ContainsFunc(t.calendars, func(calendar *crontab.SpecSchedule) bool { return calendar.Next(t.origin).IsZero() })
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
