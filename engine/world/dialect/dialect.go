// Package dialect tells what a script uses beyond POSIX, and which shell an image has.
package dialect

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Shell is what interprets a script.
type Shell string

// The shells. Ash is busybox's, and Unknown may be any of the others.
const (
	Bash    Shell = "bash"
	Ash     Shell = "ash"
	Dash    Shell = "dash"
	Unknown Shell = ""
)

// Of returns the shell that a program's name stands for in an image.
func Of(program, image string) Shell {
	if name := path.Base(program); name != "sh" {
		return Shell(name)
	}
	switch name, tag := split(image); {
	case LacksBash(image), strings.Contains(tag, "alpine"):
		return Ash
	case name == "debian", name == "ubuntu":
		return Dash
	}
	return Unknown
}

// LacksBash reports an image that is known to have no bash.
func LacksBash(image string) bool {
	name, _ := split(image)
	return name == "busybox" || name == "alpine"
}

func split(image string) (name, tag string) {
	image, _, _ = strings.Cut(image, "@")
	name, tag, _ = strings.Cut(path.Base(image), ":")
	return name, tag
}

// Extension is something that bash has and POSIX does not.
type Extension struct {
	Name string
	// InAsh says that busybox's shell has it too.
	InAsh bool
	// Unparsable says that to a shell without it, it is a syntax error.
	Unparsable bool
}

// Pipefail is the option, however it is set.
var Pipefail = Extension{Name: "`pipefail`", InAsh: true}

// Has reports whether the shell is sure to have the extension.
func (s Shell) Has(e Extension) bool { return s == Bash || s == Ash && e.InAsh }

// Lacks lists the extensions in a piece of script that the shell is not sure to have.
func (s Shell) Lacks(script syntax.Node) []Extension {
	var found []Extension
	syntax.Walk(script, func(node syntax.Node) bool {
		if e := extensionAt(node); e.Name != "" && !s.Has(e) && !slices.Contains(found, e) {
			found = append(found, e)
		}
		return s != Bash
	})
	return found
}
