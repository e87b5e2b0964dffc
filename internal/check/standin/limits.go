package standin

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
)

// LimitsName is the ConfigMap that has the limits of all semaphores.
const LimitsName = "limits"

// More of anything shows nothing new, and costs time.
const (
	fewItems, manyItems = 4, 12
	mostRetries         = 5
	longestValue        = 100
	// MostHolders is the highest limit of a semaphore.
	MostHolders = 2
)

// mostItems leaves a loop one item more than a parallelism has room for.
func mostItems(specs []Object) int {
	most := fewItems
	for _, spec := range specs {
		for key, value := range format.Within(spec) {
			if limit, isNumber := value.(int64); isNumber && key == "parallelism" {
				most = max(most, int(min(limit+1, manyItems)))
			}
		}
	}
	return most
}

// cutLoop keeps the items that a condition may single out, and those that JSON would escape.
func (b *Bundle) cutLoop(name string, step Object) {
	items, _ := step["withItems"].([]any)
	sequence := at(step, "withSequence")
	start, startErr := strconv.Atoi(fmt.Sprint(sequence["start"]))
	count, _ := strconv.Atoi(fmt.Sprint(sequence["count"]))
	if end, err := strconv.Atoi(fmt.Sprint(sequence["end"])); err == nil && (startErr == nil || sequence["start"] == nil) {
		count = max(end-start, start-end) + 1
	}
	most := b.mostItems
	if strings.Contains(text(step["when"]), "item") {
		most = 4 * manyItems
	}
	switch {
	case count > most:
		delete(sequence, "end")
		sequence["count"] = strconv.Itoa(most)
	case len(items) > most:
		kept := slices.Clone(items[:most])
		if i := slices.IndexFunc(items[most:], func(item any) bool { return strings.Contains(encode(item), `\`) }); i >= 0 {
			kept = append(kept, items[most+i])
		}
		step["withItems"] = kept
	default:
		return
	}
	b.note("the loop %s is cut from %d items to %d", name, max(count, len(items)), most)
}

// shorten replaces a long value that nothing reads, such as a program's settings, since every pass of every path would copy it.
// What is left still differs from other values, and has a character to escape if the whole did.
func (b *Bundle) shorten(parameter Object) {
	for _, field := range []string{"value", "default"} {
		value := text(parameter[field])
		if len(value) <= longestValue || engineTag.MatchString(value) || b.Values.IsRead(Parameter(text(parameter["name"]))) {
			continue
		}
		if parameter[field] = digest(value); strings.Contains(encode(value), `\`) {
			parameter[field] = encode(Object{"cut": digest(value)})
		}
	}
}

// rewriteLimits takes a spec or a template. Its locks become the bundle's own, which no other workflow shares.
func (b *Bundle) rewriteLimits(owner Object) {
	strategy := at(owner, "retryStrategy")
	if limit, _ := strconv.Atoi(fmt.Sprint(strategy["limit"])); limit > mostRetries {
		strategy["limit"] = strconv.Itoa(mostRetries)
		b.note("a limit of %d retries is cut to %d", limit, mostRetries)
	}
	locks := at(owner, "synchronization")
	for _, mutex := range Objects([]any{locks["mutex"], locks["mutexes"]}) {
		keep(mutex, "name")
	}
	for _, semaphore := range Objects([]any{locks["semaphore"], locks["semaphores"]}) {
		key, limit := digest(encode(semaphore)), MostHolders
		if given, err := strconv.Atoi(strings.TrimSpace(fmt.Sprint(b.entryOf(at(semaphore, "configMapKeyRef"))))); err == nil && given > 0 {
			limit = min(given, MostHolders)
		}
		clear(semaphore)
		b.limits[key], semaphore["configMapKeyRef"] = strconv.Itoa(limit), Object{"name": LimitsName, "key": key}
	}
}

// Limit is that of a semaphore, by its key.
func (b *Bundle) Limit(key string) int {
	limit, _ := strconv.Atoi(text(b.limits[key])) // It was written above.
	return limit
}

// setting is a field of the workflow's spec, or else of the one that it refers to.
func (b *Bundle) setting(field string) any {
	return firstOf(at(b.Workflow, "spec")[field], b.base[field])
}

// Claims counts the workflow's volumeClaimTemplates.
func (b *Bundle) Claims() int { return len(Objects(b.setting("volumeClaimTemplates"))) }

// HasDeadline reports whether the workflow has an activeDeadlineSeconds.
func (b *Bundle) HasDeadline() bool { return b.setting("activeDeadlineSeconds") != nil }

// StartsSuspended reports whether it waits for a resume before its first step.
func (b *Bundle) StartsSuspended() bool { return at(b.Workflow, "spec")["suspend"] == true }
