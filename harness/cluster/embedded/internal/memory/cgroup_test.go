//go:build linux

package memory

import (
	"slices"
	"testing"
)

func TestCandidateParents(t *testing.T) {
	for membership, want := range map[string][]string{
		"4:cpu,memory:/a/b\n0::/c\n": {"/sys/fs/cgroup/memory/a/b"},
		"0::/app.slice/term.scope\n": {"/sys/fs/cgroup/app.slice/term.scope", "/sys/fs/cgroup/app.slice"},
		"0::/\n":                     {"/sys/fs/cgroup"},
		"":                           nil,
	} {
		if got := candidateParents(membership); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", membership, got, want)
		}
	}
}
