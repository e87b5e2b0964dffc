package history

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
)

// Write saves the history as JSON lines: the header, then an event a line.
func (h *History) Write(w io.Writer) error {
	buffered := bufio.NewWriter(w)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(h.Header); err != nil {
		return err
	}
	for _, event := range h.Events {
		if err := encoder.Encode(event); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

// Read opens what Write saved.
func Read(r io.Reader) (*History, error) {
	records, err := format.ReadRecords("", r)
	if err != nil {
		return nil, err
	}
	h := &History{}
	if len(records) > 0 {
		err = records[0].Unmarshal(&h.Header)
	}
	switch {
	case h.Version != 0 && h.Version != FormatVersion:
		return nil, fmt.Errorf("the history has format version %d, and this wfconform reads version %d", h.Version, FormatVersion)
	case err != nil:
		return nil, fmt.Errorf("not a history: %w", err)
	case h.Version == 0:
		return nil, errors.New("not a history: it has no header with a version")
	}
	if converted := records[0].Converted(); converted != nil && !converted.At("epoch").IsNull() {
		// The objects' times would be spelt alike, and the judge would miss them.
		if _, err := time.Parse(time.RFC3339, converted.At("epoch").String()); err != nil {
			return nil, fmt.Errorf("%s: a history's times must stay in RFC 3339, such as 2026-01-02T03:04:05Z", converted.Position())
		}
	}
	h.Events = make([]Event, len(records)-1)
	for i, record := range records[1:] {
		if err := h.Events[i].read(&record); err != nil {
			return nil, err
		}
	}
	// The judge would blame the engine for all that is missing.
	if !slices.ContainsFunc(h.Events, func(event Event) bool { return event.Stop != nil }) {
		return nil, errors.New("the history is cut short: it has no `stop` event")
	}
	return h, nil
}

func (e *Event) read(record *format.Record) error {
	if err := record.Unmarshal(e); err != nil || e.Change == nil {
		return err
	}
	apiVersion := map[string]string{KindWorkflow: schema.WorkflowAPI, KindPod: "v1"}[e.Change.Kind]
	if e.Change.Kind == "" {
		return fmt.Errorf("%s: a change needs a kind, such as %s or %s", record.Position(), KindWorkflow, KindPod)
	}
	// Whatever quoted the event's time has quoted the pod's exit code too.
	if converted := record.Converted(); converted != nil {
		e.Change.Patch, _ = schema.Value(converted.At("change", "patch"), schema.Manifest(apiVersion, e.Change.Kind)).(map[string]any)
	}
	return nil
}

// ReadFile is Read for a file.
func ReadFile(path string) (*History, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	h, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return h, nil
}
