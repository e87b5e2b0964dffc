package kind

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"sigs.k8s.io/kind/pkg/cluster/nodes"
	"sigs.k8s.io/kind/pkg/exec"

	"github.com/wfconform/wfconform/harness/programs"
)

// loan is an image in a node of a reused cluster, which must not stay there.
type loan struct {
	node nodes.Node
	// references are the names under which the node did not have it before.
	references     []string
	dismissJanitor func()
}

var errOtherImage = errors.New("the reused cluster has another image of that name, and is never changed")

// ctrImages is the command that manages a node's images. Not every node has crictl.
var ctrImages = []string{"ctr", "--namespace=k8s.io", "images"}

func imagesOf(ctx context.Context, node nodes.Node, args ...string) ([]string, error) {
	lines, err := exec.OutputLines(node.CommandContext(ctx, ctrImages[0], slices.Concat(ctrImages[1:], args)...))
	return lines, withOutput(err)
}

// lend loads an image into a node of a reused cluster, unless that has one of the name.
func (c *Cluster) lend(ctx context.Context, node nodes.Node, name, archive string) error {
	id, err := imageID(archive)
	if err != nil {
		return err
	}
	before, err := imagesOf(ctx, node, "list", "--quiet")
	switch {
	case err != nil:
		return err
	case slices.Contains(before, name) && slices.Contains(before, id):
		return nil
	case slices.Contains(before, name):
		return errOtherImage
	}
	isOld := func(reference string) bool { return slices.Contains(before, reference) }
	c.noteLoan(node, slices.DeleteFunc([]string{name, id}, isOld))
	if err := loadInto(ctx, node, archive); err != nil {
		return err
	}
	// An import also names the image after the day and its digest.
	after, err := imagesOf(ctx, node, "list", "--quiet")
	c.noteLoan(node, slices.DeleteFunc(after, func(reference string) bool { return isOld(reference) || !strings.HasPrefix(reference, "import-") }))
	return err
}

func (c *Cluster) noteLoan(node nodes.Node, references []string) {
	if len(references) > 0 {
		removal := slices.Concat([]string{c.engine.client, "exec", node.String()}, ctrImages, []string{"remove"}, references)
		c.loans = append(c.loans, loan{node, references, programs.AfterDeath(removal...)})
	}
}

// recallLoans takes our images out of a reused cluster, even if ctx has ended.
func (c *Cluster) recallLoans(ctx context.Context) error {
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	var failures []error
	for _, each := range c.loans {
		if _, err := imagesOf(ctx, each.node, append([]string{"remove"}, each.references...)...); err != nil {
			failures = append(failures, fmt.Errorf("remove %s from the node %s: %w", each.references[0], each.node, err))
		}
		each.dismissJanitor()
	}
	return errors.Join(failures...)
}

// imageID is the digest of the configuration in an archive of one image. A node lists the image under that too.
func imageID(archive string) (string, error) {
	image, err := tarball.ImageFromPath(archive, nil)
	if err != nil {
		return "", fmt.Errorf("read the image's archive: %w", err)
	}
	id, err := image.ConfigName()
	return id.String(), err
}
