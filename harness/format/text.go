package format

import (
	"bytes"
	"io"
	"io/fs"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadText reads a stream as Text, and stops at the limit of its size.
func ReadText(name string, r io.Reader) ([]byte, error) { return readText(name, r, MaxBytes) }

func readText(name string, r io.Reader, limit int) ([]byte, error) {
	if file, isFile := r.(fs.File); isFile {
		if info, err := file.Stat(); err == nil && info.Size() > int64(limit) {
			return nil, tooLarge(name, limit)
		}
	}
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return nil, problemAt(Position{File: name}, "%v", err)
	}
	return toText(name, data, limit)
}

// Text returns data as UTF-8 with no byte-order mark and with Unix line ends.
func Text(name string, data []byte) ([]byte, error) { return toText(name, data, MaxBytes) }

func toText(name string, data []byte, limit int) ([]byte, error) {
	if len(data) > limit {
		return nil, tooLarge(name, limit)
	}
	var unmarked transform.Transformer = transform.Nop
	switch {
	case len(data) >= 2 && data[0] != 0 && data[1] == 0:
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case len(data) >= 2 && data[0] == 0 && data[1] != 0:
		unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unmarked), data)
	if err != nil {
		return nil, problemAt(Position{File: name}, "the file is neither UTF-8 nor UTF-16: %v", err)
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	// Files that were joined have a mark each.
	text = bytes.TrimLeft(bytes.ReplaceAll(text, []byte("\n\ufeff"), []byte("\n")), "\ufeff")
	at := Position{File: name}
	for line := range bytes.Lines(text) {
		if at.Line++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, problemAt(at, "the line is neither UTF-8 nor UTF-16 text; save the file as UTF-8")
		}
	}
	return text, nil
}

// cursor finds the positions of offsets in a text. It only moves forwards.
type cursor struct {
	text   []byte
	offset int
	at     Position
}

func (c *cursor) moveTo(offset int) Position {
	passed := c.text[c.offset:offset]
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		c.at.Line, c.at.Column = c.at.Line+bytes.Count(passed, []byte("\n")), 1
		passed = passed[last+1:]
	}
	c.offset, c.at.Column = offset, c.at.Column+utf8.RuneCount(passed)
	return c.at
}
