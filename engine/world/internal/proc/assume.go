package proc

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/world/internal/memfs"
)

// Assume records something that could not be simulated.
func (c *Container) Assume(format string, args ...any) {
	if what := fmt.Sprintf(format, args...); !slices.Contains(c.assumed, what) {
		c.assumed = append(c.assumed, what)
		c.OnAssume(what)
	}
}

// Guessed reports whether anything was assumed in the container.
func (c *Container) Guessed() bool { return len(c.assumed) > 0 }

// MayExist reports whether a file that is missing here may well exist in a real container.
func (p *Process) MayExist(name string) bool {
	name = p.Abs(name) + "/"
	for _, dir := range []string{"/bin/", "/etc/", "/lib/", "/opt/", "/proc/", "/run/", "/sbin/", "/sys/", "/usr/", "/var/run/secrets/"} {
		if strings.HasPrefix(name, dir) {
			return true
		}
	}
	return p.Opaque || p.Guessed()
}

// maxDrained is how much of its input an assumed program takes, so that the writer sees no broken pipe.
const maxDrained = 1 << 20

// AssumeSuccess stands in for a program that cannot be simulated.
func (p *Process) AssumeSuccess(what string) int {
	p.Assume("%s succeeds at once and writes nothing", what)
	_, _ = io.CopyN(io.Discard, p.FD(0), maxDrained) // A closed or short input is no failure.
	return 0
}

// EnsureDir finds a directory or a file, and makes a missing directory that the real container may have.
func (p *Process) EnsureDir(dir string) (*memfs.Node, error) {
	node, err := p.FS.Stat(dir)
	if err == nil || !p.MayExist(dir) {
		return node, err
	}
	p.Assume("the directory %s exists", dir)
	return p.FS.MkdirAll(dir)
}
