package expression

import "time"

// clockFunctions stand in for those of sprig that read the host's clock or time zone. The zone is always UTC.
func (e *Evaluator) clockFunctions() map[string]any {
	format := stock()["dateInZone"].(func(string, any, string) string)
	round := stock()["durationRound"].(func(any) string)
	inZone := func(layout string, date any, zone string) string {
		if zone == "Local" {
			zone = "UTC"
		}
		return format(layout, e.instant(date), zone)
	}
	parse := func(layout, text string) (time.Time, error) { return time.ParseInLocation(layout, text, time.UTC) }
	return map[string]any{
		"now":            func() time.Time { return e.now },
		"ago":            func(date any) string { return e.now.Sub(e.instant(date)).Round(time.Second).String() },
		"date":           func(layout string, date any) string { return inZone(layout, date, "UTC") },
		"dateInZone":     inZone,
		"date_in_zone":   inZone,
		"htmlDate":       func(date any) string { return inZone(time.DateOnly, date, "UTC") },
		"htmlDateInZone": func(date any, zone string) string { return inZone(time.DateOnly, date, zone) },
		"mustToDate":     parse,
		"toDate": func(layout, text string) time.Time {
			date, _ := parse(layout, text) // Sprig gives the zero time for a bad date.
			return date
		},
		"durationRound": func(span any) string {
			if since, ok := span.(time.Time); ok {
				span = int64(e.now.Sub(since))
			}
			return round(span)
		},
	}
}

// instant reads a date as sprig does: whatever is neither a time nor whole seconds, text included, means now.
func (e *Evaluator) instant(date any) time.Time {
	switch date := date.(type) {
	case time.Time:
		return date
	case int:
		return time.Unix(int64(date), 0)
	case int64:
		return time.Unix(date, 0)
	}
	return e.now
}

// steady corrects the result of a builtin that reads the host's clock or time zone, or the order of a map.
func (e *Evaluator) steady(builtin string, o operands, result any) any {
	switch result := result.(type) {
	case *time.Location:
		if result == time.Local {
			return time.UTC
		}
	case time.Time:
		switch zone, zoned := o.at(0).(*time.Location); {
		case builtin == "now" && zoned:
			return e.now.In(zone)
		case builtin == "now":
			return e.now
		case result.Location() == time.Local:
			return time.Date(result.Year(), result.Month(), result.Day(), result.Hour(), result.Minute(), result.Second(), result.Nanosecond(), time.UTC)
		}
	}
	return inKeyOrder(builtin, o.at(0), result)
}
