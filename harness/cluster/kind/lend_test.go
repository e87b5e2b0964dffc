package kind

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	"sigs.k8s.io/kind/pkg/cluster/nodes"
	"sigs.k8s.io/kind/pkg/exec"

	"github.com/wfconform/wfconform/harness/cluster"
)

// imageStore is a node that answers ctr's commands about images. An import adds the references in imported.
type imageStore struct {
	nodes.Node
	references, imported []string
}

func (*imageStore) String() string { return "node" }

func (s *imageStore) Command(name string, args ...string) exec.Cmd {
	return &storeCommand{store: s, words: append([]string{name}, args...), out: io.Discard}
}

func (s *imageStore) CommandContext(_ context.Context, name string, args ...string) exec.Cmd {
	return s.Command(name, args...)
}

type storeCommand struct {
	exec.Cmd
	store *imageStore
	words []string
	out   io.Writer
}

func (c *storeCommand) SetStdin(io.Reader) exec.Cmd { return c }

func (c *storeCommand) SetStdout(out io.Writer) exec.Cmd {
	c.out = out
	return c
}

func (c *storeCommand) Run() (err error) {
	switch store := c.store; {
	case c.words[0] == "containerd":
		_, err = fmt.Fprint(c.out, "version = 2\n[plugins.\"io.containerd.grpc.v1.cri\".containerd]\nsnapshotter = \"overlayfs\"\n")
	case c.words[3] == "list":
		_, err = fmt.Fprintln(c.out, strings.Join(store.references, "\n"))
	case c.words[3] == "import":
		store.references = append(store.references, store.imported...)
	case c.words[3] == "remove":
		store.references = slices.DeleteFunc(store.references, func(reference string) bool { return slices.Contains(c.words[4:], reference) })
	}
	return err
}

func TestAReusedNodeKeepsItsImagesAndNoneOfOurs(t *testing.T) {
	const name = "example.test/ours:1"
	g, archive := gomega.NewWithT(t), filepath.Join(t.TempDir(), "image.tar")
	g.Expect(saveImage(archive, cluster.Image{Name: name}, "amd64")).To(gomega.Succeed())
	id, err := imageID(archive)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	for _, c := range []struct {
		found   []string
		refusal error
	}{
		{found: []string{"example.test/theirs:1", "import-2020-01-01@sha256:0"}},
		{found: []string{name, id}},
		{found: []string{name, "sha256:other"}, refusal: errOtherImage},
	} {
		node := &imageStore{references: slices.Clone(c.found), imported: []string{name, id, "import-2030-01-01@sha256:1"}}
		reused := &Cluster{nodes: []nodes.Node{node}}
		if err := reused.load(t.Context(), name, archive); c.refusal != nil {
			g.Expect(err).To(gomega.MatchError(c.refusal))
		} else {
			g.Expect(node.references, err).To(gomega.ContainElements(name, id))
		}
		g.Expect(reused.recallLoans(t.Context())).To(gomega.Succeed())
		g.Expect(node.references).To(gomega.Equal(c.found))
	}
}
