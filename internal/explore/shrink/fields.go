package shrink

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/wfconform/wfconform/internal/explore/flow"
)

// These edits go by reflection, so that a field that is added to package flow is shrunk with no word here.
// The tag shrink:"keep" marks one that must stay set.

func (e *edits) addFields(path string, part any) { e.addInner(path, reflect.ValueOf(part)) }

func (e *edits) addInner(path string, value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer:
		e.addInner(path, value.Elem())
	case reflect.Slice:
		if _, isJSON := value.Interface().(json.RawMessage); !isJSON {
			e.addEntries(path, value)
		}
	case reflect.Struct:
		for field, content := range value.Fields() {
			switch content.Interface().(type) {
			case *flow.Call, []*flow.Call, *flow.Template: // Each is a site of its own.
				continue
			}
			if content.IsZero() || field.Name == "Name" {
				continue
			}
			if kind := content.Kind(); field.Tag.Get("shrink") != "keep" && kind != reflect.Struct {
				e.add(path+" "+field.Name, content.SetZero)
			}
			e.addInner(path+" "+field.Name, content)
		}
	case reflect.String:
		if isValue := strings.HasSuffix(path, "Value") || strings.HasSuffix(path, "Default"); isValue {
			e.add(path+" plain", func() { value.SetString("a") })
		}
		if tag := innerVariable.FindString(value.String()); tag != "" && strings.Contains(value.String(), "{{") {
			e.add(path+" as a tag", func() { value.SetString("{{" + withoutBrackets.Replace(tag) + "}}") })
			e.add(path+" as an expression", func() { value.SetString("{{=" + withoutBrackets.Replace(tag) + "}}") })
		}
	}
}

var (
	innerVariable   = regexp.MustCompile(`\b(steps|inputs|workflow|item|retries|lastRetry)([\w.@]|\['[\w@]+'\])*`)
	withoutBrackets = strings.NewReplacer("['", ".", "']", "")
)

func (e *edits) addEntries(path string, list reflect.Value) {
	for i := range list.Len() {
		entry, name := list.Index(i).Interface(), fmt.Sprint(i)
		if fields := reflect.Indirect(list.Index(i)); fields.Kind() == reflect.Struct && fields.FieldByName("Name").IsValid() {
			name = fields.FieldByName("Name").String()
		}
		e.addInner(path+" "+name, list.Index(i))
		e.add(path+" without "+name, func() {
			// Other edits may have moved it.
			for j := range list.Len() {
				if reflect.DeepEqual(list.Index(j).Interface(), entry) {
					list.Set(reflect.AppendSlice(list.Slice3(0, j, j), list.Slice(j+1, list.Len())))
					return
				}
			}
		})
	}
}

func dropEmptyLists(part any) {
	value := reflect.ValueOf(part).Elem()
	for _, field := range reflect.VisibleFields(value.Type()) {
		if list := value.FieldByIndex(field.Index); list.Kind() == reflect.Slice && list.Len() == 0 {
			list.SetZero()
		}
	}
}
