package invariant

import (
	"fmt"
	"strconv"
	"time"
)

// object is a mapping of a spec or a status, as decoded. What is missing, or has another type, reads as empty.
type object map[string]any

func asObject(value any) object {
	mapping, _ := value.(map[string]any)
	return mapping
}

func asList(value any) []any {
	list, _ := value.([]any)
	return list
}

func (o object) at(path ...string) object {
	for _, key := range path {
		o = asObject(o[key])
	}
	return o
}

func (o object) text(key string) string {
	text, _ := o[key].(string)
	return text
}

// count reads a whole number, which may be written as text. A tag is none.
func (o object) count(key string) (int, bool) {
	if o[key] == nil {
		return 0, false
	}
	number, err := strconv.Atoi(fmt.Sprint(o[key]))
	return number, err == nil && number >= 0
}

// duration reads a number of seconds, or a duration with its unit.
func (o object) duration(key string) (time.Duration, bool) {
	if seconds, isNumber := o.count(key); isNumber {
		return time.Duration(seconds) * time.Second, true
	}
	duration, err := time.ParseDuration(o.text(key))
	return duration, err == nil
}

func named(list any, name string) object {
	for _, entry := range asList(list) {
		if entry := asObject(entry); entry.text("name") == name {
			return entry
		}
	}
	return nil
}
