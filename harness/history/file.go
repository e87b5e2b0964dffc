package history

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	utiljson "k8s.io/apimachinery/pkg/util/json"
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
	decoder := json.NewDecoder(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	h := &History{}
	if err := decoder.Decode(&h.Header); err != nil {
		return nil, fmt.Errorf("not a history: %w", err)
	}
	if h.Version != FormatVersion {
		return nil, fmt.Errorf("the history has format version %d, and this wfconform reads version %d", h.Version, FormatVersion)
	}
	for {
		var line json.RawMessage
		var event Event
		err := decoder.Decode(&line)
		if errors.Is(err, io.EOF) {
			return h, nil
		} else if err == nil {
			// Whole numbers stay integers, as in the play, or a claim could change its value.
			err = utiljson.Unmarshal(line, &event)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", len(h.Events)+2, err)
		}
		h.Events = append(h.Events, event)
	}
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
