// Command probes asks an engine what it makes of many small workflows: see docs/development/probes.md.
//
//	probes write DIR    writes each probe as a scenario
//	probes read REPORT  prints the answers of a run of those
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/reports"
)

func main() {
	commands := map[string]func(probe, string) error{"write": write, "read": read}
	if len(os.Args) != 3 || commands[os.Args[1]] == nil {
		log.Fatal("usage: probes write DIR | probes read REPORT")
	}
	probes, err := load()
	for _, p := range probes {
		err = errors.Join(err, commands[os.Args[1]](p, os.Args[2]))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func write(p probe, folder string) error {
	name := filepath.Join(folder, p.id+".yaml")
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, p.scenario, 0o644)
}

func read(p probe, report string) error {
	h, err := history.ReadFile(filepath.Join(report, reports.EvidenceDir, p.id, "play-1", reports.HistoryFile))
	if err != nil {
		return err
	}
	got, err := answer(h)
	if err != nil {
		return fmt.Errorf("%s: %w", p.id, err)
	}
	_, err = fmt.Printf("%s %s\n", p.id, got)
	return err
}
