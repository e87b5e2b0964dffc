package format_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"github.com/wfconform/wfconform/harness/format"
)

const clean = `kind: A
text: |
  é 😀/
spec: {limit: 3}
---
kind: B
`

func utf16(order unicode.Endianness, mark unicode.BOMPolicy) string {
	text, _ := unicode.UTF16(order, mark).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
	return text
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const first, second = `{"kind": "A", "text": "é 😀/\n", "spec": {"limit": 3}}`, `{"kind": "B"}`
	want := []any{map[string]any{"kind": "A", "text": "é 😀/\n", "spec": map[string]any{"limit": int64(3)}}, map[string]any{"kind": "B"}}
	for name, text := range map[string]string{
		"clean":                     clean,
		"CRLF":                      strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                        strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark":           "\ufeff" + clean,
		"joined files with marks":   "\ufeff" + strings.ReplaceAll(clean, "---\n", "---\n\ufeff"),
		"UTF-16LE":                  utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":                  utf16(unicode.BigEndian, unicode.UseBOM),
		"JSON values in a row":      first + second,
		"empty documents, comments": "# top\n---\n---\n" + clean + "---\n# end\n...\n",
		"no last line end":          strings.TrimSpace(clean),
		"anchors and merges":        strings.Replace(clean, "{limit: 3}", "{<<: [{limit: &n 3}, {limit: 9}], limit: *n}", 1),
		"JSON":                      first + "\n---\n" + second,
		"JSON with tabs":            "{\n\t\"kind\": \"List\",\n\t\"items\": [\n\t\t" + first + ",\n\t\t" + second + "\n\t]\n}",
		"JSON in ASCII":             `{"kind": "List", "items": [` + strings.Replace(first, "é 😀/", `\u00e9 \ud83d\ude00\/`, 1) + "," + second + "]}",
		"nested lists":              "kind: List\nitems:\n- kind: AList\n  items: [" + first + "]\n- " + second,
	} {
		t.Run(name, func(t *testing.T) {
			g := gomega.NewWithT(t)
			documents, err := format.Read("f", strings.NewReader(text))
			g.Expect(err).NotTo(gomega.HaveOccurred())
			var values []any
			for _, document := range documents {
				values = append(values, document.Value())
			}
			g.Expect(values).To(gomega.Equal(want))
		})
	}
}

func aliasBomb() string {
	text := "a0: &a0 [x, x]\n"
	for i := 1; i < 40; i++ {
		text += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	return text
}

func TestRefusals(t *testing.T) {
	for want, text := range map[string]string{
		`^f:3:1: duplicate key "a", first on line 1`:    "a: 1\nb: 2\na: 3\n",
		`^f:3: the line is indented with a tab`:         "a:\n  b: 1\n\tc: 2\n",
		`^f:1:\d+: .*quote a value that starts with {{`: "a: {{inputs.x}}\n",
		`^f:2: not valid YAML`:                          "a: 1\nb: c: d\n",
		`save the file as UTF-8`:                        "a: caf\xe9 noir\n",
		`^f:1: .* UTF-16 with a byte-order mark`:        utf16(unicode.LittleEndian, unicode.IgnoreBOM),
		`^f:1:9: JSON has no comments`:                  "{\"a\": 1 // one\n}",
		`^f:1:1: JSON has no comments`:                  "/* top */\n{\"a\": 1}",
		`^f:2: the line holds a no-break space`:         "a: 1\nb:\u00a02\nc: 3\n",
		`^f:1: the line is a Markdown fence`:            "```yaml\na: 1\n```\n",
		`limit of 64 MiB`:                               strings.Repeat("#", format.MaxBytes+1),
		`limit of 200 levels`:                           strings.Repeat("[", 300) + strings.Repeat("]", 300),
		`an alias contains itself`:                      "a: &a [*a]\n",
		`limit of 1000000 values`:                       aliasBomb(),
	} {
		_, err := format.Read("f", strings.NewReader(text))
		gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.MatchRegexp(want)))
	}
}

func parse(g gomega.Gomega, text string) format.Document {
	documents, err := format.Parse("f", []byte(text))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	return documents[0]
}

func TestScalarsReadAsKubectlReadsThem(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(json.Marshal(parse(g, `[yes, "yes", 3, "3", 1.5, ~, 2026-01-02T03:04:05Z, .inf]`).Value())).
		To(gomega.MatchJSON(`[true, "yes", 3, "3", 1.5, null, "2026-01-02T03:04:05Z", ".inf"]`))
}

type settings struct {
	Version string            `json:"version"`
	Limit   int               `json:"limit"`
	Strict  bool              `json:"strict"`
	Names   []string          `json:"names"`
	Env     map[string]string `json:"env"`
	Retry   *struct{}         `json:"retry"`
}

func TestTheFieldDecidesHowAScalarIsRead(t *testing.T) {
	g := gomega.NewWithT(t)
	var got settings
	g.Expect(parse(g, "version: 3.10\nlimit: '3'\nstrict: 'true'\nenv: {A: no, B: 007}\nretry:\n").Decode(&got)).To(gomega.BeEmpty())
	g.Expect(got).To(gomega.Equal(settings{Version: "3.10", Limit: 3, Strict: true, Env: map[string]string{"A": "no", "B": "007"}, Retry: &struct{}{}}))
}

func TestDecodeReportsEveryProblem(t *testing.T) {
	g := gomega.NewWithT(t)
	problems := parse(g, "verison: 1\nlimit: 1.5\nstrict: maybe\nnames: a\nenv: {A: [1]}\nzzzzzz: 1\n").Decode(&settings{})
	g.Expect(problems.Err()).To(gomega.MatchError(`f:1:1: unknown field "verison"; did you mean "version"?
f:2:8: expected a whole number, not "1.5"
f:3:9: expected true or false, not "maybe"
f:4:8: expected a list here
f:5:10: expected a single value here
f:6:1: unknown field "zzzzzz"`))
}
