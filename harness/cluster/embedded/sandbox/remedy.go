//go:build linux

package sandbox

import (
	"fmt"
	"os"
	"strings"
)

// denied explains a failure to make or use namespaces, with the remedy for this machine.
func denied(cause string) error {
	return fmt.Errorf("this machine denies the Linux namespaces that wfconform needs (%s)\n%s", cause, remedy(cause, sysctl))
}

func remedy(cause string, sysctl func(name string) string) string {
	for _, setting := range []struct{ name, denying, allowing string }{
		{"user.max_user_namespaces", "0", "15000"},
		{"user.max_mnt_namespaces", "0", "15000"},
		{"user.max_pid_namespaces", "0", "15000"},
		{"user.max_uts_namespaces", "0", "15000"},
		{"user.max_ipc_namespaces", "0", "15000"},
		{"user.max_net_namespaces", "0", "15000"},
		{"kernel.unprivileged_userns_clone", "0", "1"},
		{"kernel.apparmor_restrict_unprivileged_userns", "1", "0"},
	} {
		if sysctl(setting.name) == setting.denying {
			return fmt.Sprintf("Allow them with: sudo sysctl -w %s=%s", setting.name, setting.allowing)
		}
	}
	if strings.Contains(cause, "function not implemented") {
		return "Use Linux 5.12 or later"
	}
	return "Use Linux 5.12 or later with user namespaces allowed. isolateInside a container, lift its seccomp, AppArmor and /proc " +
		"restrictions (docker run --privileged). Or use --cluster kind"
}

func sysctl(name string) string {
	value, _ := os.ReadFile("/proc/sys/" + strings.ReplaceAll(name, ".", "/")) // Most kernels lack some.
	return strings.TrimSpace(string(value))
}
