package task

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// Flags are a resource template's flags, which have kubectl's names and defaults.
type Flags struct {
	// Words name objects: a kind and names, or each as KIND/NAME.
	Words []string

	Namespace, Selector        string
	All, IgnoreNotFound        bool
	Validate                   string
	Wait                       bool
	Cascade                    string
	GracePeriod                int64
	ServerSide, ForceConflicts bool
	FieldManager               string
}

// ParseFlags returns an [*api.UnsupportedError] for a flag that the engine lacks, or that the action does not take.
func ParseFlags(action string, arguments []string) (Flags, error) {
	var f Flags
	set := pflag.NewFlagSet(action, pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	set.StringVarP(&f.Namespace, "namespace", "n", "", "")
	switch action {
	case api.ActionGet:
		set.BoolVar(&f.IgnoreNotFound, "ignore-not-found", false, "")
	case api.ActionDelete:
		set.BoolVar(&f.IgnoreNotFound, "ignore-not-found", true, "")
		set.StringVarP(&f.Selector, "selector", "l", "", "")
		set.BoolVar(&f.All, "all", false, "")
		set.BoolVar(&f.Wait, "wait", true, "")
		set.Int64Var(&f.GracePeriod, "grace-period", -1, "")
		set.StringVar(&f.Cascade, "cascade", "background", "")
		set.Lookup("cascade").NoOptDefVal = "background"
	case api.ActionApply:
		set.BoolVar(&f.ServerSide, "server-side", false, "")
		set.BoolVar(&f.ForceConflicts, "force-conflicts", false, "")
		fallthrough
	case api.ActionCreate, api.ActionReplace:
		set.StringVar(&f.Validate, "validate", "strict", "")
		set.Lookup("validate").NoOptDefVal = "strict"
		fallthrough
	case api.ActionPatch:
		set.StringVar(&f.FieldManager, "field-manager", "wfconform", "")
	default:
		return f, fmt.Errorf("resource.action must be one of get, create, apply, delete, replace and patch, not '%s'", action)
	}
	err := set.Parse(arguments)
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		name := "--" + unknown.GetSpecifiedName()
		if unknown.GetSpecifiedShortnames() != "" {
			name = name[1:]
		}
		return f, &api.UnsupportedError{Fields: []string{fmt.Sprintf("the flag %s of the resource action %s", name, action)}}
	} else if err != nil {
		return f, fmt.Errorf("resource.flags: %w", err)
	}
	f.Words, f.Selector = set.Args(), strings.TrimSpace(f.Selector) // A blank one would select everything.
	return f, nil
}
