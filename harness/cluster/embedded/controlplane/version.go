//go:build linux

package controlplane

import (
	"runtime/debug"
	_ "unsafe" // For go:linkname.

	"k8s.io/component-base/version"
)

// Kubernetes expects these to be set by linker flags, which `go install` cannot pass.

//go:linkname gitVersion k8s.io/component-base/version.gitVersion
var gitVersion string

//go:linkname gitCommit k8s.io/component-base/version.gitCommit
var gitCommit string

// stampVersion makes /version report the Kubernetes module that was compiled in.
func stampVersion() error {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if module.Path == "k8s.io/kubernetes" {
				gitVersion, gitCommit = module.Version, ""
			}
		}
	}
	return version.SetDynamicVersion(gitVersion)
}
