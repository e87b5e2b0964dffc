package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
)

// checkEffects keeps a pasted workflow from the servers and the storage of whoever wrote it, and from the cluster's objects.
// It does so on the simulated cluster too, since the scenario is written to run on any.
func (in *Input) checkEffects() error {
	var lines []string
	in.graph.eachReached(func(object node, s schema.Schema) {
		if effect := in.effectOf(object, s); effect != "" && !slices.Contains(lines, effect) {
			lines = append(lines, effect)
		}
	})
	if lines == nil || in.options.SideEffects {
		return nil
	}
	return errors.New("nothing is recorded, since each play would really do this:\n  " + strings.Join(lines, "\n  ") +
		"\nTake that out of the workflow, or give --side-effects if it may")
}

func (in *Input) effectOf(object node, s schema.Schema) string {
	name := object.At("name").String()
	switch {
	case s.Has("steps") && object.Has("http"):
		return fmt.Sprintf("send the request of the HTTP template %q", name)
	case s.Has("steps") && object.Has("resource"):
		return fmt.Sprintf("%s the object of the resource template %q", cmp.Or(format.OneLine(object.At("resource", "action").String()), "act on"), name)
	case s.Has("steps") && object.Has("plugin") && in.options.OnInstallation:
		return fmt.Sprintf("call the plugin of the template %q", name)
	case s.Has("artifactRepositoryRef") && object.Has("artifactRepositoryRef"):
		return "use the storage that artifactRepositoryRef names"
	case s.Has("s3"):
		return in.storageEffect(object)
	}
	return ""
}

// storageEffect passes a bare key, which is in the default repository, unless that is an installation's.
func (in *Input) storageEffect(location node) string {
	what := "an archiveLocation"
	if location.Has("name") {
		what = fmt.Sprintf("the artifact %q", location.At("name").String())
	}
	for _, kind := range []string{"artifactory", "azure", "gcs", "git", "hdfs", "http", "oss", "plugin", "s3"} {
		for field, value := range location.At(kind).Entries() {
			if !value.IsEmpty() && field.String() != "key" {
				return fmt.Sprintf("reach the %s location of %s", kind, what)
			}
		}
		if in.options.OnInstallation && !location.At(kind, "key").IsEmpty() {
			return fmt.Sprintf("use the key of %s in the installation's repository", what)
		}
	}
	return ""
}
