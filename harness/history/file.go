package history

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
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
	h.Events = make([]Event, len(records)-1)
	for i, record := range records[1:] {
		if err := h.Events[i].read(record); err != nil {
			return nil, err
		}
	}
	// The judge would blame the engine for all that is missing.
	if !slices.ContainsFunc(h.Events, func(event Event) bool { return event.Stop != nil }) {
		return nil, errors.New("the history is cut short: it has no `stop` event")
	}
	return h, nil
}

func (e *Event) read(record format.Record) error {
	if err := record.Unmarshal(e); err != nil || e.Change == nil {
		return err
	}
	if e.Change.Kind == "" {
		return fmt.Errorf("%s: a change needs a kind, such as %s or %s", record.Position(), KindWorkflow, KindPod)
	}
	// Read as another kind, it would be missing from the verdict.
	for _, kind := range []string{KindWorkflow, KindPod} {
		if e.Change.Kind != kind && strings.EqualFold(e.Change.Kind, kind) {
			return fmt.Errorf("%s: write the kind %q as %s", record.Position(), e.Change.Kind, kind)
		}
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
