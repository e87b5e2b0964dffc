package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/wfconform/wfconform/harness/programs"
)

const distDir = "dist"

func distribute(build programs.Build, platforms []string) error {
	release := releaseName(build)
	for _, text := range platforms {
		system, arch, _ := strings.Cut(text, "/")
		if system == "" || arch == "" {
			return fmt.Errorf("%q is not a platform such as linux/amd64", text)
		}
		if err := pack(platform{system, arch}, build, release); err != nil {
			return err
		}
	}
	return writeChecksums(distDir, release)
}

// releaseName is the tag alone if that says it all.
func releaseName(build programs.Build) string {
	if build.Version != "" && !build.Modified {
		return build.Version
	}
	return strings.ReplaceAll(build.String(), "+", "-")
}

// contents gives every program only to the Linux that we build on, for which Kubernetes is compiled already.
func contents(p, builder platform, release string) (archive string, names []string) {
	product, names := programs.CLI+"-cli", []string{programs.CLI}
	if p == builder && p.system == "linux" {
		product, names = programs.CLI, append(names, programs.Companions()...)
	}
	return strings.Join([]string{product, release, p.system, p.arch}, "_"), names
}

func pack(p platform, build programs.Build, release string) error {
	name, names := contents(p, host(), release)
	stage, err := os.MkdirTemp("", "wfconform-dist-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(stage) }()
	folder := filepath.Join(stage, name)
	if err := compile(p, folder, build, names...); err != nil {
		return err
	}
	if err := addLicences(folder, p, names); err != nil {
		return err
	}
	file, write := filepath.Join(distDir, name+".tar.gz"), writeTarball
	if p.system == "windows" {
		file, write = filepath.Join(distDir, name+".zip"), writeZip
	}
	if err := writeArchive(file, os.DirFS(stage), write); err != nil {
		return err
	}
	fmt.Println(file)
	return nil
}

// writeChecksums covers all of a release's archives, so that platforms can be built one at a time.
func writeChecksums(dir, release string) error {
	archives, err := filepath.Glob(filepath.Join(dir, programs.CLI+"*_"+release+"_*"))
	if err != nil {
		return err
	}
	var sums []byte
	for _, archive := range archives {
		data, err := os.ReadFile(archive)
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), filepath.Base(archive))
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), sums, 0o644)
}
