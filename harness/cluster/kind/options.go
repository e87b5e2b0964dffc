package kind

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"strings"

	"sigs.k8s.io/kind/pkg/apis/config/defaults"

	"github.com/wfconform/wfconform/harness/cluster"
)

// Options describe the cluster to create or to reuse.
type Options struct {
	// NodeImage is the image of every node. Default: the one that kind pins.
	NodeImage string
	// Nodes counts the nodes, all of which run pods. Default: 1.
	Nodes int
	// Keep leaves the cluster and its kubeconfig in place on Close. A cluster
	// that never became ready is deleted all the same.
	Keep bool
	// Reuse names a running kind cluster to use instead of a new one. Close
	// takes the images out of it again, and NodeImage and Nodes do not apply to it.
	Reuse string
	// Images are loaded into every node.
	Images []cluster.Image
	// Preload names images to copy from the container engine into every node.
	// Those that the engine lacks are left for the nodes to pull.
	Preload []string
	// FailureLogs is a folder for the nodes' logs if Start fails. Default: none are kept.
	FailureLogs string
	// Log receives progress, a line at a time. Default: none.
	Log io.Writer

	name string
}

// complete validates the options and fills in their defaults.
func (o Options) complete() (Options, error) {
	if o.Nodes < 0 {
		return o, fmt.Errorf("a kind cluster cannot have %d nodes", o.Nodes)
	}
	for _, image := range o.Images {
		if err := checkImage(image); err != nil {
			return o, fmt.Errorf("image %q: %w", image.Name, err)
		}
	}
	o.name = cmp.Or(o.Reuse, o.name, "wfconform-"+strings.ToLower(rand.Text()[:8]))
	o.NodeImage = cmp.Or(o.NodeImage, defaults.Image)
	o.Nodes = max(o.Nodes, 1)
	if o.Log == nil {
		o.Log = io.Discard
	}
	return o, nil
}
