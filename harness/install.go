package harness

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/wfconform/wfconform/harness/internal/deploy"
)

var errNotOurs = errors.New("the run did not install this engine, as it does on kind or with --install")

// installs reports whether the engine is the run's own.
func (o Options) installs() bool { return o.Cluster != Existing || o.Install }

// isGuest reports that the run installs its engine in somebody else's cluster.
func (o Options) isGuest() bool { return o.Kind.Reuse != "" || o.Cluster == Existing && o.Install }

// namespace is the one that a run which installs its engine makes for the workflows.
func (o Options) namespace() string {
	if o.Cluster == Existing {
		return cmp.Or(o.Existing.Namespace, ownNamespace)
	}
	return ownNamespace
}

// plan is what the run will install, or nil.
func (o Options) plan() (*deploy.Plan, error) {
	if !o.installs() {
		return nil, nil
	}
	if o.Cluster == Existing && len(o.Target.Start.Manifests) == 0 {
		return nil, fmt.Errorf("--install needs a controller that runs in the cluster, and the target %s has no `start.manifests`", o.Target.Name)
	}
	plan, err := deploy.NewPlan(o.Target, o.namespace(), o.Cluster != Embedded)
	if err != nil || o.Cluster != Existing {
		return plan, err
	}
	for _, image := range plan.Images {
		if len(image.Files) > 0 {
			return nil, fmt.Errorf("--install cannot put the image %s into the cluster, as it is made of local files: "+
				"name images that the cluster can pull, or use --cluster kind", image.Name)
		}
	}
	return plan, nil
}
