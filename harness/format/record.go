package format

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"time"

	quickjson "github.com/go-json-experiment/json"
	strictjson "sigs.k8s.io/json"
)

// Record is a top-level value of a JSON file, such as a report or an event of a history.
type Record struct {
	at   Position
	text []byte
}

// ReadRecords reads a file that wfconform wrote: JSON values in a row, of up to MaxRecordBytes.
func ReadRecords(name string, r io.Reader) ([]Record, error) {
	text, err := readText(name, r, MaxRecordBytes)
	if err != nil {
		return nil, err
	}
	records, problems := splitJSON(name, text)
	return records, problems.Err()
}

// wholeNumbers has the quick decoder fill untyped fields as Unmarshal does.
var wholeNumbers = quickjson.WithUnmarshalers(quickjson.UnmarshalFunc(func(text []byte, into *any) error { return Record{text: text}.Unmarshal(into) }))

// ReadRecord fills a struct from the first value of such a file, and returns any others.
// A good file is read in one pass, since hundreds may be due. Only a bad one is gone over again, to say what is wrong.
func ReadRecord[T any](name string, r io.Reader, into *T) (others []Record, err error) {
	text, err := readText(name, r, MaxRecordBytes)
	if err != nil || quickjson.Unmarshal(text, into, wholeNumbers) == nil {
		return nil, err
	}
	*into = *new(T)
	records, problems := splitJSON(name, text)
	if len(records) == 0 {
		return nil, problems.Err()
	}
	return records[1:], records[0].Unmarshal(into)
}

// Position is where the record starts.
func (r Record) Position() Position { return r.at }

// Unmarshal fills the struct that into points to. Unknown fields are passed over, as a later
// version may add some. Whole numbers in untyped fields are int64.
func (r Record) Unmarshal(into any) error {
	duplicates, err := strictjson.UnmarshalStrict(r.text, into, strictjson.DisallowDuplicateFields)
	switch mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err); {
	case isMismatch && mismatch.Field == "":
		return problemAt(r.at, "expected a JSON object, not a JSON %s", mismatch.Value)
	case isMismatch:
		return problemAt(r.at, "the field %s cannot hold a JSON %s: its type has changed since wfconform wrote it", mismatch.Field, mismatch.Value)
	case errors.As(err, new(*time.ParseError)):
		return problemAt(r.at, "times must stay in RFC 3339, such as 2026-01-02T03:04:05Z")
	case err != nil || duplicates != nil:
		return problemAt(r.at, "%v", cmp.Or(err, errors.Join(duplicates...)))
	}
	return nil
}
