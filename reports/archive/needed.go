package archive

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/internal/owned"
)

// The folders, in that of a published report, of what its commands need.
const (
	TargetDir    = "target"
	ScenariosDir = "scenarios"
)

// ScenarioFile is the path, from a published report, of a scenario that is not built in.
func ScenarioFile(id string) string { return ScenariosDir + "/" + id + ".yaml" }

// IsBuiltIn reports a scenario that wfconform has itself.
func IsBuiltIn(r *reports.Report, s reports.Scenario) bool {
	return !s.Added && r.Settings.Fixtures == ""
}

// Command plays the built-in scenarios as a published run did. It works from the report's folder.
func Command(r *reports.Report) string {
	command := r.Command
	// A report of an earlier release has it only in the command of each failure.
	for _, s := range r.Scenarios {
		if before, _, found := strings.Cut(s.Rerun, " --focus "); found && strings.HasPrefix(before, "wfconform run") {
			command = cmp.Or(command, before)
		}
	}
	command = cmp.Or(command, format.ShellLine([]string{"wfconform", "run", "--cluster", r.Cluster.Type, "--target", r.Target.Name, "--engine-version", r.Engine.Version}))
	return strings.NewReplacer(" --fixtures FIXTURES", "", " --fixtures "+ScenariosDir, "").Replace(command)
}

// CommandFor is Command for one scenario, which is built in or else included beside the report.
func CommandFor(r *reports.Report, id string, isIncluded bool) string {
	words := []string{"--focus", "^" + regexp.QuoteMeta(id) + "$"}
	if isIncluded {
		words = append([]string{"--fixtures", ScenariosDir}, words...)
	}
	return Command(r) + " " + format.ShellLine(words)
}

// neededFiles are the target's files, and those of the user's own scenarios that the report says how to run again.
// They come from a run's evidence, or from beside a report that was published before.
func neededFiles(s reports.Saved) (owned.Files, error) {
	files := owned.Files{}
	take := func(name, saved string) error {
		text, err := ReadBeside(s, saved)
		if errors.Is(err, fs.ErrNotExist) {
			text, err = ReadBeside(s, name)
		}
		if err == nil && fs.ValidPath(name) {
			files[name] = text
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	for _, name := range s.Target.Files {
		if err := take(TargetDir+"/"+name, reports.SavedTargetFile(name)); err != nil {
			return nil, err
		}
	}
	for _, entry := range s.Scenarios {
		if entry.Outcome == judge.Passed || len(entry.Plays) == 0 || IsBuiltIn(s.Report, entry) {
			continue
		}
		name := ScenarioFile(entry.ID)
		if err := take(name, path.Join(reports.EvidenceDir, entry.ID, reports.SourceFile)); err != nil {
			return nil, err
		}
		// The file of a spec in Go has none of its steps.
		if parsed, err := scenario.Parse(entry.ID, name, files[name]); err != nil || parsed.Go != nil {
			delete(files, name)
		}
	}
	return files, nil
}

// ReadBeside reads a text file in a report's folder, without the signature that `publish` gave it.
// A report may come from anyone, so no name leads out of that folder.
func ReadBeside(s reports.Saved, name string) ([]byte, error) {
	if !fs.ValidPath(name) {
		return nil, fs.ErrNotExist
	}
	file, err := os.OpenInRoot(filepath.Dir(s.File), name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	text, err := format.ReadText(name, file)
	text, _ = owned.Unsigned(name, text)
	return text, err
}

// PublishedTarget is what --target takes to repeat a published run: a built-in name, or a path from the report's folder.
// It is "" if the report came without its target.
func PublishedTarget(s reports.Saved) string {
	if len(s.Target.Files) == 0 {
		if _, err := fs.Stat(target.BuiltInFiles(), path.Join("builtin", s.Target.Name, "target.yaml")); err != nil {
			return ""
		}
		return s.Target.Name
	}
	name := TargetDir + "/" + s.Target.Files[0]
	if _, err := ReadBeside(s, name); err != nil {
		return ""
	}
	return name
}

// Gaps says what a reader of a published report lacks to run its commands.
func Gaps(s reports.Saved) (gaps []string) {
	if PublishedTarget(s) == "" {
		return []string{fmt.Sprintf("The target `%s` is not included, as the report came without it. Ask its publisher.", s.Target.Name)}
	}
	if lacks := s.Target.Lacks; len(lacks) > 0 {
		gaps = append(gaps, fmt.Sprintf("Put your copy of `%s` into `%s/`.", strings.Join(lacks, "` and `"), TargetDir))
	}
	const mostNamed = 8
	hidden := s.Target.Hidden
	if len(hidden) > mostNamed {
		hidden = append(hidden[:mostNamed:mostNamed], fmt.Sprintf("and %d more, which report.json lists", len(hidden)-mostNamed))
	}
	if len(hidden) > 0 {
		gaps = append(gaps, "The target has a stand-in for each value that may be a secret. Put in your own where the engine needs one: "+strings.Join(hidden, "; ")+".")
	}
	return gaps
}
