package target

import (
	"os"
	"slices"
	"strings"
)

// alwaysInherited are the variables that say where things are on this machine, and how to reach a cluster.
// Any other could steer an engine's programs, and give another verdict in another shell.
var alwaysInherited = []string{
	"PATH", "HOME", "USER", "LOGNAME", "TMPDIR", "XDG_*", "LD_LIBRARY_PATH", "DBUS_SESSION_BUS_ADDRESS", "WFCONFORM_*",
	"SYSTEMROOT", "COMSPEC", "PATHEXT", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "PROGRAMDATA", "TEMP", "TMP",
	"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR",
	// A kubeconfig's credential plugin runs inside the client.
	"AWS_*", "AZURE_*", "AAD_*", "GOOGLE_*", "CLOUDSDK_*", "OCI_*",
}

// Environ is the whole environment of one of the target's commands.
func (t *Target) Environ(command Command) []string {
	patterns := slices.Concat(alwaysInherited, t.InheritEnv)
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
		return !slices.ContainsFunc(patterns, func(pattern string) bool {
			start, isPrefix := strings.CutSuffix(strings.ToUpper(pattern), "*")
			return name == start || isPrefix && strings.HasPrefix(name, start)
		})
	})
	return append(inherited, command.Env...)
}
