package programs

import "strings"

// stamp is set by the linker. Go's own stamp is often turned off, and is wrong or missing in a git work tree.
var stamp string

const stampFlag = "-X=" + Module + "/harness/programs.stamp="

// LinkerFlag stamps a program with a build. Go records the flag
// in the program, so it also stamps one that does not import this package.
func LinkerFlag(b Build) string { return stampFlag + b.String() }

func stampIn(linkerFlags string) string {
	for flag := range strings.FieldsSeq(linkerFlags) {
		if stamped, found := strings.CutPrefix(flag, stampFlag); found {
			return stamped
		}
	}
	return ""
}
