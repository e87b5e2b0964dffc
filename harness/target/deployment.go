package target

import (
	"cmp"
	"maps"
	"slices"
)

// localNamespace is `${controllerNamespace}` for a local controller, which runs in none.
const localNamespace = "wfconform-system"

// Deployment is the controller among the manifests that install an engine. What it adds goes to the first container.
type Deployment struct {
	// Name is the end of its name. Default: the only Deployment.
	Name string `json:"name"`
	// Args and Env are added to each copy. They must turn leader election off.
	Args []string          `json:"args"`
	Env  map[string]string `json:"env"`
	// Namespaced are further arguments that keep it to ${namespace}, so that several can run side by side.
	Namespaced []string `json:"namespaced"`
	// Settings are those that a scenario may ask for, by name.
	Settings map[string]Setting `json:"settings"`
}

func extendDeployment(base, over *Deployment) *Deployment {
	if base == nil || over == nil {
		return cmp.Or(over, base)
	}
	if over.Args != nil {
		base.Args = over.Args
	}
	if over.Namespaced != nil {
		base.Namespaced = over.Namespaced
	}
	base.Name, base.Env, base.Settings = cmp.Or(over.Name, base.Name), merge(base.Env, over.Env), merge(base.Settings, over.Settings)
	return base
}

// Settings lists those of the local controller, and then those of the Deployment.
func (t *Target) Settings() (all []Setting) {
	for _, settings := range []map[string]Setting{cmp.Or(t.Start.Local, &Local{}).Settings, cmp.Or(t.Start.Deployment, &Deployment{}).Settings} {
		for _, name := range slices.Sorted(maps.Keys(settings)) {
			all = append(all, settings[name])
		}
	}
	return all
}
