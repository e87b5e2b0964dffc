package run

import (
	"fmt"

	"github.com/spf13/pflag"
)

// adder is the value of a flag whose every use adds to it.
type adder interface {
	Append(value string) error
}

// RefuseRepeats makes each flag that holds one value refuse a second, different one.
func RefuseRepeats(flags *pflag.FlagSet) {
	flags.VisitAll(func(flag *pflag.Flag) {
		switch flag.Value.(type) {
		case adder, *once, switchOnce:
			return
		}
		if guarded := (&once{Value: flag.Value}); guarded.Type() == "bool" {
			flag.Value = switchOnce{guarded}
		} else {
			flag.Value = guarded
		}
		// The help leaves out a default of zero, and can no longer tell this one by its type.
		if flag.DefValue == "0s" {
			flag.DefValue = "0"
		}
	})
}

type once struct {
	pflag.Value
	given *string
}

func (o *once) Set(value string) error {
	if o.given != nil && *o.given != value {
		return fmt.Errorf("it takes one value, and was already given %q", *o.given)
	}
	o.given = &value
	return o.Value.Set(value)
}

// switchOnce is a flag that package flag takes without an argument.
type switchOnce struct{ *once }

func (switchOnce) IsBoolFlag() bool { return true }
