package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)([.-].*)?$`)

// addLicences adds ours, and those of the modules that are linked in, which ask to be passed on.
func addLicences(folder string, p platform, names []string) error {
	own, err := os.ReadFile("LICENSE")
	if err != nil {
		return err
	}
	modules, err := p.listPackages(`{{if .Standard}}Go={{.Root}}{{else if not .Module.Main}}{{.Module.Path}}={{.Module.Dir}}{{end}}`, names)
	if err != nil {
		return err
	}
	slices.Sort(modules)
	others, err := collectLicences(slices.Compact(modules))
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(filepath.Join(folder, "LICENSE"), own, 0o644), os.WriteFile(filepath.Join(folder, "THIRD_PARTY_LICENSES"), others, 0o644))
}

// collectLicences takes modules as NAME=FOLDER.
func collectLicences(modules []string) (text []byte, err error) {
	for _, module := range modules {
		name, dir, _ := strings.Cut(module, "=")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		before := len(text)
		for _, entry := range entries {
			if entry.IsDir() || !licenceName.MatchString(entry.Name()) {
				continue
			}
			licence, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "==== %s: %s ====\n\n%s\n\n", name, entry.Name(), licence)
		}
		if len(text) == before {
			fmt.Fprintf(os.Stderr, "build: found no licence of %s in %s\n", name, dir)
		}
	}
	return text, nil
}
