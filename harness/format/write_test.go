package format_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/format"
)

// FuzzWrite holds that text reads back the same as a key, a value and an item, and stays out of them as a comment.
func FuzzWrite(f *testing.F) {
	for _, seed := range []string{
		"yes", "Off", "1", "1e3", "0o7", "1_0", "null", "~", "", "<<", "a: b", "a, b", "a #b", "-", "- a", "{{x}}", "2026-01-02", ".inf", " a", "a ", "'", "a\tb",
		" a\nb", "\n\na", "a \nb\n\n", "\ta\n", "a\n\tb", "é\x1b", "😀\n", "---\n...", "a\u0085b", "a\u2028b", "a\rb", "\ufeffa",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g, text := gomega.NewWithT(t), string([]rune(text))
		value := map[string]any{"value": text, "list": []any{text}, "mapping": map[string]any{text: true}, "nested": []any{[]any{}, text}}
		document, err := format.From(value)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		document.Annotate("mapping", format.Comment{Above: []string{text}, Beside: text, Below: []string{text}})
		written, err := format.Write(document)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		g.Expect(parse(g, string(written)).Value()).To(gomega.Equal(value), "%s", written)
	})
}
