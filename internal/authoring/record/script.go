package record

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/wfconform/wfconform/engine/world/dialect"
)

// inScripts are what a script can run on busybox besides shells and applets: builtins, and applets that are of use within a step.
var inScripts = strings.Fields(`. : [ alias break cd command continue eval exec exit getopts hash jobs read return set shift source
	times trap type ulimit umask unalias unset wait
	arch base32 base64 basename bc bunzip2 busybox bzip2 chgrp chmod chown cksum clear cmp comm dc df diff dirname du egrep expand factor
	fgrep flock fold free getopt groups gunzip gzip hexdump install killall less link ln md5sum mkfifo mktemp more mount mountpoint nice
	nl nohup nproc od paste patch pgrep pidof pkill ps readlink realpath rev rmdir setsid sha1sum sha256sum sha512sum shuf split stat
	strings sync tac tar time top tree truncate tty uniq unlink unzip uptime usleep which whoami xargs xxd zcat`)

var tag = regexp.MustCompile(`(?s)\{\{.*?\}\}`)

// scriptOf returns the shell script that a command line runs, given the source of a script template.
func scriptOf(line []string, source string) string {
	if line[0] != "sh" {
		return ""
	}
	if i := slices.IndexFunc(line, func(word string) bool { return strings.HasPrefix(word, "-") && strings.Contains(word, "c") }); i >= 0 {
		if j := slices.IndexFunc(line[i:], func(word string) bool { return !strings.HasPrefix(word, "-") && word != "pipefail" }); j >= 0 {
			return line[i+j]
		}
	}
	return source
}

// beyondBusybox names the first thing in a script that busybox lacks, or that needs a network. It is "" if there is none.
func beyondBusybox(script string) string {
	file, err := syntax.NewParser().Parse(strings.NewReader(tag.ReplaceAllLiteralString(script, "${tag}")), "")
	if err != nil {
		return "" // It may be whole once its tags are replaced.
	}
	if extensions := dialect.Ash.Lacks(file); extensions != nil {
		return "bash's " + extensions[0].Name
	}
	known, programs := slices.Concat(shells[:2], applets, inScripts), []string{}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.FuncDecl:
			if n.Name != nil {
				known = append(known, n.Name.Value)
			}
		case *syntax.Redirect: // A script can write a program, and then run it.
			known = append(known, path.Base(n.Word.Lit()))
		case *syntax.CallExpr:
			programs = append(programs, programOf(n.Args))
		}
		return true
	})
	for _, program := range programs {
		if program != "" && !slices.Contains(known, path.Base(program)) {
			return program
		}
	}
	return ""
}

// programOf is "" where the name is computed.
func programOf(args []*syntax.Word) string {
	for _, arg := range args {
		if word := arg.Lit(); strings.HasPrefix(word, "-") {
			break
		} else if !slices.Contains([]string{"exec", "env", "nohup", "xargs"}, word) && !strings.Contains(word, "=") {
			return word
		}
	}
	return ""
}
