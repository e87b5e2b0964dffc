package archive

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/internal/owned"
)

var notInFolderName = regexp.MustCompile(`[^\pL\pN._+-]+|^[.-]+`)

// PublishedFolder is where a report goes among published ones: <engine>/<version>.
func PublishedFolder(r *reports.Report) string {
	name := func(text string) string { return notInFolderName.ReplaceAllString(text, "_") }
	return filepath.Join(name(r.Engine.Name), name(r.Engine.Version))
}

// Publish writes the report below a folder of published ones, without its evidence and
// without the paths of the machine that ran it, and with the files that its commands need. It returns the report's new folder.
// Without replace, it refuses to take the place of a report that tells what this one does not.
func Publish(s reports.Saved, published string, replace bool) (string, error) {
	dir, err := destination(s, published)
	if err != nil {
		return "", err
	}
	folder, err := reports.Claim(dir)
	if err != nil {
		return "", err
	}
	defer folder.Release()
	if loss := lossIn(dir, s.Report); loss != "" && !replace {
		return "", fmt.Errorf("will not replace %s, as %s: give another folder, or --replace", dir, loss)
	}
	needed, err := neededFiles(s)
	if err == nil {
		err = owned.Check(dir, needed)
	}
	if err == nil {
		err = folder.Write(forPublishing(s, needed), nil)
	}
	if err != nil {
		return "", err
	}
	return dir, owned.Sync(dir, needed, TargetDir, ScenariosDir)
}

func destination(s reports.Saved, published string) (string, error) {
	if err := unaltered(s); err != nil {
		return "", err
	}
	if s.Engine.Name == "" || s.Engine.Version == "" {
		return "", fmt.Errorf("%s does not say which version of which engine it tested: run with --engine-version", s.File)
	}
	dir := filepath.Join(published, PublishedFolder(s.Report))
	if _, err := os.Lstat(filepath.Join(dir, reports.EvidenceDir)); err == nil {
		return "", fmt.Errorf("will not replace %s, which holds a run's evidence", dir)
	}
	return dir, nil
}

func forPublishing(s reports.Saved, needed owned.Files) *reports.Report {
	// The publisher's other runs are not published.
	s.ForgetEarlier()
	Rewrite(s.Report, withoutLocal(s.Local))
	if s.Local = nil; s.Settings.Fixtures != "" {
		s.Settings.Fixtures = "FIXTURES"
	}
	for i := range s.Scenarios {
		entry := &s.Scenarios[i]
		// Only the test that added a spec in Go can run it.
		isIncluded := needed[ScenarioFile(entry.ID)] != nil
		if entry.Source = ""; entry.Rerun != "" && (isIncluded || IsBuiltIn(s.Report, *entry) && s.Command != "") {
			entry.Rerun = CommandFor(s.Report, entry.ID, isIncluded)
		}
		for i := range entry.Plays {
			entry.Plays[i].History, entry.Plays[i].Logs = "", nil
		}
	}
	return s.Report
}

// withoutLocal replaces the longest first, and only whole: /home/al is no part of /home/alice or of /mnt/home/al.
func withoutLocal(local map[string]string) func(string) string {
	keys := slices.SortedFunc(maps.Keys(local), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	return func(text string) string {
		for _, key := range keys {
			text = replaceWhole(text, key, local[key])
		}
		return text
	}
}

// replaceWhole replaces a value where it is no part of a longer word or name.
func replaceWhole(text, value, replacement string) string {
	if value == "" || !strings.Contains(text, value) {
		return text
	}
	inName := func(char rune, _ int) bool {
		return unicode.IsLetter(char) || unicode.IsDigit(char) || char == '_' || char == '-'
	}
	var replaced strings.Builder
	for {
		before, after, found := strings.Cut(text, value)
		if replaced.WriteString(before); !found {
			return replaced.String()
		}
		// In quoted text, the n of a line end is no letter.
		done := replaced.String()
		startsWord := !inName(utf8.DecodeLastRuneInString(done)) || strings.HasSuffix(done, `\n`) || strings.HasSuffix(done, `\t`)
		if text = after; startsWord && !inName(utf8.DecodeRuneInString(after)) {
			replaced.WriteString(replacement)
		} else {
			replaced.WriteString(value)
		}
	}
}

// isWhole reports a run that was neither filtered nor cut short.
func isWhole(r *reports.Report) bool { return r.Aborted == "" && r.Settings.Filters() == "" }

// lossIn says what would be lost if a report took the place of the one in dir, or returns "".
func lossIn(dir string, next *reports.Report) string {
	if _, err := os.Lstat(filepath.Join(dir, reports.JSONFile)); errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	old, err := reports.Open(dir)
	switch {
	case err != nil:
		return fmt.Sprintf("its report does not open (%v)", err)
	case old.Engine.Name != next.Engine.Name || old.Engine.Version != next.Engine.Version:
		return fmt.Sprintf("it is about %s %s", old.Engine.Name, old.Engine.Version)
	case old.Cluster.Type != next.Cluster.Type:
		return fmt.Sprintf("its cluster was %s, and this run's %s", old.Cluster.Type, next.Cluster.Type)
	case isWhole(old.Report) && !isWhole(next):
		return "it is a whole run, and this one was filtered or ended early"
	}
	if lost := noLongerDecided(old.Report, next); len(lost) > 0 {
		return fmt.Sprintf("this run leaves %d of its scenarios undecided, such as %s", len(lost), lost[0])
	}
	return ""
}

func noLongerDecided(old, next *reports.Report) (ids []string) {
	for _, before := range old.Scenarios {
		now, isKept := find(next, before.ID)
		leftTheSuite := !isKept && !before.Added && isWhole(next) && old.Settings.Fixtures == ""
		if decided(before) && !decided(now) && !leftTheSuite {
			ids = append(ids, before.ID)
		}
	}
	return ids
}
