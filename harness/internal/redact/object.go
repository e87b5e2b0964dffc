package redact

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
)

// History returns a copy that holds nothing of the installation's. It learns each value that it hides,
// so call it on every play of a run before keeping any result.
func (s *Scope) History(h *history.History) *history.History {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	hidden := &history.History{Header: h.Header, Events: slices.Clone(h.Events)}
	hidden.HiddenFor = format.Digest(s.source)
	for i, event := range h.Events {
		if event.Log != nil {
			event.Log = s.hideLog(*event.Log)
		}
		if event.Change == nil {
			hidden.Events[i] = s.hideTexts(event)
			continue
		}
		change := *event.Change
		change.Patch = s.hideMap(change.Patch, place{unjudged: change.Kind != history.KindWorkflow && change.Kind != history.KindPod})
		hidden.Events[i].Change = &change
	}
	return hidden
}

// hideTexts goes through JSON, so that it misses no field of any event.
func (s *Scope) hideTexts(event history.Event) (hidden history.Event) {
	// An event always encodes, and keeps its types.
	var decoded any
	encoded, _ := json.Marshal(event)
	_ = json.Unmarshal(encoded, &decoded)
	encoded, _ = json.Marshal(format.MapStrings(decoded, s.replace))
	_ = json.Unmarshal(encoded, &hidden)
	return hidden
}

// Setting returns a copy of a field of a Workflow's spec that the engine set, with only its numbers and the API's own words.
func (s *Secrets) Setting(path string, value any) any {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.outside().hide(value, place{path: ".spec." + path})
}

// place is where a value stands in an object.
type place struct {
	path string
	// foreign is set below a key or a name that is not the scenario's. There a value stays only if the judge reads it.
	foreign bool
	// alien is set below a name that is hidden itself.
	alien bool
	// mute is set in the message with which an alien container ended. That may be the end of its log.
	mute bool
	// unjudged is set in an object of a kind of which the judge reads nothing.
	unjudged bool
}

func (p place) is(field string) bool { return strings.HasSuffix(p.path, "."+field) }

func (s *Scope) hide(value any, at place) any {
	switch value := value.(type) {
	case nil, bool:
		return value
	case string:
		return s.hideString(value, at)
	case map[string]any:
		return s.hideMap(value, at)
	case []any:
		hidden := make([]any, len(value))
		for i, element := range value {
			hidden[i] = s.hide(element, at)
		}
		return hidden
	}
	// A number in one of the API's own fields is a count, a time or a port.
	if at.foreign && at.is("*") {
		return s.conceal(fmt.Sprint(value), false)
	}
	return value
}

func (s *Scope) hideMap(object map[string]any, at place) map[string]any {
	if object == nil {
		return nil
	}
	name, isNamed := object["name"].(string)
	if isNamed && !s.isOwn(name) {
		at.foreign, at.alien = true, at.alien || !published().holds(name)
	}
	hidden := make(map[string]any, len(object))
	keys := slices.AppendSeq(make([]string, 0, len(object)), maps.Keys(object))
	slices.Sort(keys)
	for _, key := range keys {
		inner, shownKey := at, key
		inner.path += "." + key
		inner.mute = at.alien && at.is("terminated") && key == "message" && object["reason"] != "StartError"
		if !fieldNames()[key] {
			inner.path, inner.foreign = at.path+".*", at.foreign || !s.isOwn(key)
			shownKey = s.hideString(key, place{foreign: at.alien})
		}
		if key == "name" && !at.alien {
			inner.foreign = false
		}
		hidden[shownKey] = s.hide(object[key], inner)
	}
	return hidden
}

func (s *Scope) hideString(value string, at place) string {
	if value == "" || isTime(value) {
		return value
	}
	switch path := s.meaningOf(at.path); {
	case path.counts && isNumber(strings.Replace(value, "/", "", 1)):
		return value
	case s.names[value], !at.mute && !at.unjudged && path.judged, !at.foreign && s.isOwn(value), at.foreign && s.open.holds(value):
		return s.replace(value)
	case !at.foreign && (s.shown.holds(value) || published().holds(value)), path.measures && measure.MatchString(value):
		return s.replace(value)
	}
	return s.conceal(value, at.is("value"))
}

func isTime(value string) bool {
	if len(value) < len(time.DateTime) || value[len("2006")] != '-' {
		return false // An error is costly to make.
	}
	_, err := time.Parse(time.RFC3339, value)
	return err == nil
}

// meaning says which of the patterns of these names a path matches.
type meaning struct{ counts, judged, measures bool }

func (s *Secrets) meaningOf(path string) meaning {
	known, isKnown := s.meanings[path]
	if !isKnown {
		if s.meanings == nil {
			s.meanings = map[string]meaning{}
		}
		known = meaning{counts.MatchString(path), judged.MatchString(path), measures.MatchString(path)}
		s.meanings[path] = known
	}
	return known
}
