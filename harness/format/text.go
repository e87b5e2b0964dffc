package format

import (
	"bytes"
	"io"
	"io/fs"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadText reads a stream as UTF-8 with no byte-order mark and with Unix line ends. It stops at the limit of its size.
func ReadText(name string, r io.Reader) ([]byte, error) { return readText(name, r, MaxBytes) }

func readText(name string, r io.Reader, limit int) ([]byte, error) {
	if file, isFile := r.(fs.File); isFile {
		if info, err := file.Stat(); err == nil && info.Size() > int64(limit) {
			return nil, tooLarge(name, limit)
		}
	}
	limited := &io.LimitedReader{R: r, N: int64(limit) + 1}
	text, err := io.ReadAll(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)))
	if limited.N == 0 {
		return nil, tooLarge(name, limit)
	} else if err != nil {
		return nil, problemAt(Position{File: name}, "%v", err)
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	// Files that were joined have a mark each.
	text = bytes.TrimLeft(bytes.ReplaceAll(text, []byte("\n\ufeff"), []byte("\n")), "\ufeff")
	at := Position{File: name}
	for line := range bytes.Lines(text) {
		if at.Line++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, problemAt(at, "the line is neither UTF-8 nor UTF-16 with a byte-order mark; save the file as UTF-8")
		}
	}
	return text, nil
}
