// Package version names the build.
package version

import "runtime/debug"

// String is the module version that Go stamped on this program, or "devel".
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
