//go:build linux

package sandbox

import (
	"strings"
	"testing"
)

func TestRemedy(t *testing.T) {
	for _, test := range []struct{ cause, setting, value, want string }{
		{"permission denied", "kernel.apparmor_restrict_unprivileged_userns", "1", "sysctl -w kernel.apparmor_restrict_unprivileged_userns=0"},
		{"operation not permitted", "kernel.unprivileged_userns_clone", "0", "sysctl -w kernel.unprivileged_userns_clone=1"},
		{"operation not permitted", "kernel.apparmor_restrict_unprivileged_userns", "0", "isolateInside a container"},
		{"mount /dev/null: function not implemented", "", "", "Linux 5.12"},
	} {
		got := remedy(test.cause, func(name string) string { return map[string]string{test.setting: test.value}[name] })
		if !strings.Contains(got, test.want) {
			t.Errorf("%s with %s=%s: got %q, want %q in it", test.cause, test.setting, test.value, got, test.want)
		}
	}
}
