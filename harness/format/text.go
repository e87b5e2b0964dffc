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
	var whole bytes.Buffer
	if file, isFile := r.(fs.File); isFile {
		if info, err := file.Stat(); err == nil && info.Size() > int64(limit) {
			return nil, tooLarge(name, limit)
		} else if err == nil {
			whole.Grow(int(max(info.Size(), 0)) + bytes.MinRead)
		}
	}
	limited := &io.LimitedReader{R: r, N: int64(limit) + 1}
	_, err := whole.ReadFrom(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)))
	if limited.N == 0 {
		return nil, tooLarge(name, limit)
	} else if err != nil {
		return nil, problemAt(Position{File: name}, "%v", err)
	}
	text := whole.Bytes()
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	// Files that were joined have a mark each.
	if bytes.Contains(text, []byte("\ufeff")) {
		text = bytes.TrimLeft(bytes.ReplaceAll(text, []byte("\n\ufeff"), []byte("\n")), "\ufeff")
	}
	if utf8.Valid(text) && bytes.IndexByte(text, 0) < 0 {
		return text, nil
	}
	at := Position{File: name}
	for line := range bytes.Lines(text) {
		if at.Line++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			break
		}
	}
	return nil, problemAt(at, "the line is neither UTF-8 nor UTF-16 with a byte-order mark; save the file as UTF-8")
}
