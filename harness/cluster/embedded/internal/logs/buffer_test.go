package logs

import (
	"strings"
	"testing"
	"time"
)

func read(t *testing.T, b *Buffer, query Query) string {
	t.Helper()
	var out strings.Builder
	if err := b.Copy(t.Context(), &out, query); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestALineShowsOnceItIsComplete(t *testing.T) {
	var b Buffer
	_, _ = b.Write([]byte("o"))
	_, _ = b.Write([]byte("ne\ntw"))
	if got := read(t, &b, Query{}); got != "one\n" {
		t.Errorf("while open: %q", got)
	}
	b.End()
	if got := read(t, &b, Query{Follow: true}); got != "one\ntw" {
		t.Errorf("once ended: %q", got)
	}
	if got := read(t, &b, Query{Since: time.Now().Add(time.Hour)}); got != "" {
		t.Errorf("since the future: %q", got)
	}
}

func TestEndlessOutputKeepsOnlyItsEnd(t *testing.T) {
	var b Buffer
	chunk := []byte(strings.Repeat("x", 4096))
	for range 2 * capacity / len(chunk) {
		_, _ = b.Write(chunk)
	}
	_, _ = b.Write([]byte("last\n"))
	got := read(t, &b, Query{})
	if len(got) > capacity || len(got) < capacity/2 || !strings.HasSuffix(got, "last\n") {
		t.Errorf("kept %d bytes of a capacity of %d", len(got), capacity)
	}
}
