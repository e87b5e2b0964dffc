package format

import (
	"encoding/json"
	"errors"
	"io"
	"reflect"

	strictjson "sigs.k8s.io/json"
)

// Record is a top-level value of a file that wfconform wrote, and that may since
// have been through an editor or a converter.
type Record struct {
	jsonValue
	// document is set if the file is YAML, or once the JSON has failed to fit.
	document *Document
}

// ReadRecords reads a stream, or one JSON list, of up to MaxRecordBytes. Only what is no longer plain JSON
// of the right types is subject to the other limits, since only that is costly to read.
func ReadRecords(name string, r io.Reader) ([]Record, error) {
	text, err := readText(name, r, MaxRecordBytes)
	if err != nil {
		return nil, err
	}
	var records []Record
	values, notJSON := splitJSON(name, text)
	if len(values) == 1 && values[0].text[0] == '[' {
		values = values[0].elements()
	}
	for _, value := range values {
		records = append(records, Record{jsonValue: value})
	}
	switch {
	case values != nil:
		return records, nil
	case len(text) > MaxBytes && notJSON != nil:
		return nil, notJSON
	}
	documents, err := Parse(name, text)
	for _, document := range documents {
		records = append(records, Record{jsonValue{at: document.Position()}, &document})
	}
	return records, err
}

// Position is where the record starts.
func (r *Record) Position() Position { return r.at }

// Converted returns the record if Unmarshal found it to be other than wfconform writes it.
// Its untyped fields may then need the same care as Unmarshal gave the typed ones.
func (r *Record) Converted() *Document { return r.document }

// Unmarshal fills the struct that into points to. Unknown fields are passed over, as a later
// version may add some. Whole numbers in untyped fields are int64.
func (r *Record) Unmarshal(into any) error {
	target := reflect.ValueOf(into).Elem()
	if r.document == nil {
		if duplicates, err := strictjson.UnmarshalStrict(r.text, into, strictjson.DisallowDuplicateFields); err == nil && duplicates == nil {
			return nil
		}
		target.SetZero()
		document, err := r.jsonValue.document(&checker{file: r.at.File})
		if err != nil {
			return err
		}
		r.document = &document
	}
	if !r.document.IsMapping() {
		return problemAt(r.at, "expected a mapping of keys to values")
	}
	encoded, err := json.Marshal(r.document.ValueAs(target.Type()))
	if err == nil {
		err = strictjson.UnmarshalCaseSensitivePreserveInts(encoded, into)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return problemAt(r.at, "the field %s cannot hold a JSON %s", mismatch.Field, mismatch.Value)
	} else if err != nil {
		return problemAt(r.at, "%v", err)
	}
	return nil
}
