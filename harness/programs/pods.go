package programs

import (
	"debug/buildinfo"
	"fmt"
	"os"
	"path/filepath"
)

// PodProgramVariable names a wfconform for the cluster's nodes, where they cannot run this machine's.
const PodProgramVariable = "WFCONFORM_POD_PROGRAM"

// ForPods finds the wfconform that the harness's own pods run, and the type of processor that it needs.
func ForPods() (path, architecture string, err error) {
	if path = os.Getenv(PodProgramVariable); path == "" {
		if path, err = Dir(); err != nil {
			return "", "", err
		}
		if path = filepath.Join(path, CLI); os.Getenv(DirVariable) == "" && isCLI() {
			path, _ = os.Executable() // The file may have been renamed.
		}
	}
	info, err := buildinfo.ReadFile(path)
	switch {
	case err != nil:
	case info.Path != Module+"/cmd/"+CLI:
		err = fmt.Errorf("%s is another program", path)
	case buildSetting(info, "GOOS") != "linux":
		err = fmt.Errorf("%s is not built for Linux", path)
	case buildSetting(info, "CGO_ENABLED") == "1":
		err = fmt.Errorf("%s was built with CGO_ENABLED=1", path)
	case buildOf(info).Differs(CurrentBuild()):
		err = fmt.Errorf("%s is version %s", path, buildOf(info))
	default:
		return path, buildSetting(info, "GOARCH"), nil
	}
	return "", "", fmt.Errorf("%w: set %s to a static Linux build of this version of wfconform, as its Linux archive has", err, PodProgramVariable)
}
