package format_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/wfconform/wfconform/harness/format"
)

// FuzzParse holds that a refusal names the file, that what is read survives a trip through JSON
// and through another encoding, and that JSON means what encoding/json takes it to mean.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		clean, "a: &a {b: 1}\nc: {<<: *a}\n", "kind: List\nitems: [1, {limit: x}]", `{"a": ["\ud83d\ude00", 1.5e3, null, true]}`,
		"// c\n{\"limit\": \"3\", \"names\": [1]} /* d */ {\"strict\": \"no\"}", `[{"env": {"a": "b"}}, {"version": 3.10}]`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		records, _ := format.ReadRecords("f", bytes.NewReader(data))
		for _, record := range records {
			_ = record.Unmarshal(&settings{})
		}
		documents, err := format.Parse("f", data)
		if err != nil {
			if problems, ok := errors.AsType[format.Problems](err); !ok || problems[0].Position.File != "f" {
				t.Fatalf("the error has no place: %v", err)
			}
			return
		}
		read := asJSON(t, documents)
		if again, err := format.Parse("f", []byte(`{"all": `+read+"}")); err == nil && !sameJSON(asJSON(t, again[0].At("all").Items()), read) {
			t.Errorf("%s reads back as %s", read, asJSON(t, again))
		}
		text, _ := format.ReadText("f", bytes.NewReader(data))
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")))
		if again, err := format.Parse("f", wide); err != nil || asJSON(t, again) != read {
			t.Errorf("in UTF-16 it is %s (%v), not %s", asJSON(t, again), err, read)
		}
		if json.Unmarshal(text, new(map[string]any)) == nil && len(documents) == 1 && !strings.Contains(string(text), "List") && !sameJSON("["+string(text)+"]", read) {
			t.Errorf("JSON is read as %s", read)
		}
	})
}

func asJSON(t *testing.T, documents []format.Document) string {
	values := []any{}
	for _, document := range documents {
		_ = document.Decode(&settings{})
		values = append(values, document.Value())
	}
	text, err := json.Marshal(values)
	if err != nil {
		t.Fatalf("what was read is not JSON: %v", err)
	}
	return string(text)
}

func sameJSON(a, b string) bool {
	var first, second any
	return json.Unmarshal([]byte(a), &first) == nil && json.Unmarshal([]byte(b), &second) == nil && reflect.DeepEqual(first, second)
}
