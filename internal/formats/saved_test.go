package formats_test

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"github.com/wfconform/wfconform/harness/format"
)

func TestEveryFormGivesTheResultOfTheCleanFile(t *testing.T) {
	for _, r := range readers() {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			clean := r.content()
			want, err := r.read(put(t, t.TempDir(), path.Base(r.sample), clean.text))
			gomega.NewWithT(t).Expect(want, err).NotTo(gomega.BeEmpty())
			for _, f := range forms() {
				t.Run(f.name, func(t *testing.T) {
					file := put(t, t.TempDir(), cmp.Or(f.file, path.Base(r.sample)), f.save(clean))
					if got, err := r.read(file); f.byHand && r.isRecord {
						gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.MatchRegexp(`\d: (not valid JSON|the field \S+ cannot hold a JSON string)`)))
					} else {
						gomega.NewWithT(t).Expect(got, err).To(gomega.BeComparableTo(want))
					}
				})
			}
		})
	}
}

// The commands must all take a report by way of the one reader.
func TestCommandsTakeAReportThatWasSavedAgain(t *testing.T) {
	g, dir := gomega.NewWithT(t), filepath.Join(t.TempDir(), "my rün")
	g.Expect(os.CopyFS(dir, os.DirFS(sample("run")))).To(gomega.Succeed())
	outputs := func() []string {
		out := filepath.Join(t.TempDir(), "merged")
		_, err := wfconform("merge", dir, "--out", out)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		return []string{must(wfconform("judge", dir)), must(wfconform("compare", sample("run"), dir)), textOf(filepath.Join(out, "report.json"))}
	}
	want, converted := outputs(), asJSON(reader{sample: sampleReport}.content().documents[0])
	for _, f := range forms() {
		if f.name == "UTF-16LE" {
			put(t, dir, "report.json", f.save(content{text: converted}))
		}
	}
	g.Expect(textOf(filepath.Join(dir, "report.json"))).To(gomega.HavePrefix("\xff\xfe"))
	g.Expect(outputs()).To(gomega.BeComparableTo(want))
}

func aliasBomb(leaf string, levels int) string {
	text := "a0: &a0 [" + leaf + "]\n"
	for i := 1; i < levels; i++ {
		text += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	return text
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for _, r := range readers() {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			first := r.content().documents[0]
			type refusal struct{ text, want string }
			refusals := []refusal{
				{strings.Replace(asJSON(first), "{", `{"version": 1, "schemaVersion": 1, "kind": "A",`, 1), `duplicate (key "\w+", first on line 1|field "\w+")`},
				{"{\n\"a\": \"caf\xe9\"}", `(:|line )2: .*save the file as UTF-8`},
				{utf16(unicode.BigEndian, unicode.IgnoreBOM)(r.content()), `(:|line )1: .*save the file as UTF-8`},
				{"// top\n" + asJSON(first), `(:1:1|line 1): JSON has no comments`},
				{asJSON(first)[:len(asJSON(first))-2], `the file is cut short`},
				{strings.Repeat(`{"a":`, 20_000), `limit of 200 levels`},
			}
			if r.isRecord {
				refusals = append(refusals, refusal{"[" + asJSON(first) + "]", `expected a JSON object, not a JSON array`})
			} else {
				refusals = append(refusals, []refusal{
					{"a: 1\nb: {c: 1}\na: 2\n", `:3:1: duplicate key "a", first on line 1`},
					{"a:\n  b: 1\n\tc: 2\n", `:3: the line is indented with a tab`},
					{"a:\u00a01\n\n\n\nb: 2\n", `:1: the line holds a no-break space`},
					{"a: {<<: defaults}", `<< takes a mapping`},
					{"a: &a [*a]", `an alias contains itself`},
					{"a: " + strings.Repeat("[", 201) + strings.Repeat("]", 201), `limit of 200 levels`},
					{aliasBomb("x", 40), `limit of 1000000 values`},
					{aliasBomb(strings.Repeat("x", 100_000), 12), `expands to more than the limit of 64 MiB`},
					{"a: [" + strings.Repeat("1,", format.MaxValues) + "]", `limit of 1000000 values`},
				}...)
			}
			for _, refusal := range refusals {
				_, err := r.read(put(t, t.TempDir(), path.Base(r.sample), refusal.text))
				gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.MatchRegexp(refusal.want)), "%.80s", refusal.text)
			}
		})
	}
}

func TestAFileTooLargeIsRefused(t *testing.T) {
	for _, r := range readers() {
		file, limit := put(t, t.TempDir(), path.Base(r.sample), ""), int64(format.MaxBytes)
		if r.isRecord {
			limit = format.MaxRecordBytes
		}
		gomega.NewWithT(t).Expect(os.Truncate(file, limit+1)).To(gomega.Succeed())
		_, err := r.read(file)
		gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.ContainSubstring("larger than the limit of %d MiB", limit>>20)), r.name)
	}
}

func TestEvidenceTooLargeIsRefused(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	g.Expect(os.CopyFS(filepath.Join(dir, "run"), os.DirFS(sample("run")))).To(gomega.Succeed())
	g.Expect(os.Truncate(filepath.Join(dir, sampleHistory), format.MaxRecordBytes+1)).To(gomega.Succeed())
	_, err := wfconform("judge", filepath.Join(dir, "run"))
	g.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("history.jsonl is larger than the limit of 256 MiB")))
}

func TestTwoScenariosWithOneID(t *testing.T) {
	g, dir, text := gomega.NewWithT(t), t.TempDir(), textOf(sample(sampleScenario))
	put(t, dir, "a/b.yaml", text)
	put(t, dir, "a/b.yml", text)
	_, err := wfconform("lint", dir)
	g.Expect(err).To(gomega.MatchError(gomega.MatchRegexp(`b\.yml: the scenario id "a/b" is also that of .*b\.yaml`)))

	report := put(t, dir, "report.json", strings.ReplaceAll(textOf(sample(sampleReport)), `"id": "sample/fails"`, `"id": "sample/passes"`))
	_, err = wfconform("compare", report, report)
	g.Expect(err).To(gomega.MatchError(gomega.ContainSubstring(`two scenarios have the id "sample/passes"`)))
}

func TestTheManualStatesTheLimits(t *testing.T) {
	page := strings.ReplaceAll(textOf("../../docs/reference/files.md"), ",000", "000")
	for _, limit := range []string{
		fmt.Sprintf("| %d MiB", format.MaxBytes>>20), fmt.Sprintf("| %d MiB", format.MaxRecordBytes>>20),
		fmt.Sprintf("| %d levels", format.MaxDepth), fmt.Sprintf("| %d values", format.MaxValues),
	} {
		gomega.NewWithT(t).Expect(page).To(gomega.ContainSubstring(limit))
	}
}
