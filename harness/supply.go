package harness

import (
	"context"
	"fmt"

	"github.com/wfconform/wfconform/harness/internal/supply"
	"github.com/wfconform/wfconform/harness/target"
)

// supply fetches what the target names and this machine lacks, and goes on with a target that has it.
func (d *Driver) supply(ctx context.Context) (err error) {
	e := &d.environment
	options := supply.Options{Need: supply.Client, Namespace: e.options.namespace(), Shared: e.options.isGuest(), Say: func(text string) { e.options.Notify(d.Hide(text)) }}
	switch {
	case e.options.shard != nil:
		// Its target is whole.
		d.learnInstalled(e.options.shard.Installed)
		return nil
	case e.options.Cluster == Embedded:
		options.Need = supply.ForEmbedded
	case e.options.Cluster == Kind:
		options.Need = supply.ForKubelet
	case e.options.Cluster == Existing && e.options.Install:
		options.Need = supply.Manifests
	case e.options.Cluster == Simulated || d.needsClient != nil && !*d.needsClient:
		d.skippedClient = e.options.Cluster == Existing
		return nil
	}
	e.options.Target, e.info.Installed, err = supply.Engine(ctx, e.options.Target, options)
	d.learnInstalled(e.info.Installed)
	d.secrets.AddTarget(e.options.Target)
	if err != nil && options.Need == supply.Client && d.needsClient == nil && ctx.Err() == nil {
		options.Say(fmt.Sprintf("no action can be performed: %v", err))
		return nil
	} else if err != nil {
		return err
	}
	return e.options.checkGrants()
}

func (d *Driver) learnInstalled(installed target.Installed) {
	for _, image := range installed.Images {
		d.secrets.Show(image.Name)
	}
	if installed.Chart != nil {
		d.secrets.AddObject(installed.Chart.Values)
	}
}
