package simulate

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/api"
)

// manifestShape has the fields of every kind that a simulation takes.
type manifestShape struct {
	Metadata   metav1.ObjectMeta `json:"metadata"`
	Spec       api.Spec          `json:"spec"`
	Data       map[string]string `json:"data"`
	StringData map[string]string `json:"stringData"`
}

// coerce gives each scalar the type of its field, so that quoting a number, or leaving text bare,
// changes nothing. It changes mappings and lists in place, and leaves alone what it cannot convert.
func coerce(value any, t reflect.Type) any {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return value
	}
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			if field := fieldType(t, key); field != nil {
				value[key] = coerce(inner, field)
			}
		}
	case []any:
		for i := 0; i < len(value) && t.Kind() == reflect.Slice; i++ {
			value[i] = coerce(value[i], t.Elem())
		}
	case string:
		if n, err := strconv.ParseInt(value, 10, 64); err == nil && reflect.Zero(t).CanInt() {
			return n
		}
		if t.Kind() == reflect.Bool && (value == "true" || value == "false") {
			return value == "true"
		}
	case int64, float64, bool:
		if t.Kind() == reflect.String {
			return fmt.Sprint(value)
		}
	}
	return value
}

func fieldType(t reflect.Type, key string) reflect.Type {
	if t.Kind() == reflect.Map {
		return t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name == key && name != "" {
			return field.Type
		}
	}
	return nil
}
