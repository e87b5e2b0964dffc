package embedded_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/harness/cluster"
	"github.com/wfconform/wfconform/harness/cluster/embedded"
)

// playDenied forbids further user namespaces inside its own, and tries to start a cluster.
func playDenied(args []string) error {
	if mapping, err := os.ReadFile("/proc/self/uid_map"); err != nil || strings.Fields(string(mapping))[2] != "1" {
		return errors.New("not in a user namespace of its own")
	}
	if err := os.WriteFile("/proc/sys/user/max_user_namespaces", []byte("0"), 0); err != nil {
		return err
	}
	_, err := embedded.Start(context.Background(), optionsIn(args[0]))
	return err
}

func TestDeniedNamespacesGiveTheRemedy(t *testing.T) {
	if said := playOnOwnMachine(t, "denied"); !strings.Contains(said, "sudo sysctl -w user.max_user_namespaces=") {
		t.Errorf("got: %s", said)
	}
}

func TestStartNamesWhatIsWrongAndLeavesNothing(t *testing.T) {
	sound := options(t)
	for want, spoil := range map[string]func(*embedded.Options){
		"/absent/cluster": func(o *embedded.Options) { o.Program = "/absent/cluster" },
		"/absent/sandbox": func(o *embedded.Options) { o.Sandbox = "/absent/sandbox" },
		`image "tool": stat /absent/tool`: func(o *embedded.Options) {
			o.Images = []cluster.Image{{Name: "tool", Files: map[string]string{"/tool": "/absent/tool"}}}
		},
		`invalid image name "Not An Image"`: func(o *embedded.Options) { o.ShellImages = []string{"Not An Image"} },
	} {
		temp, spoilt := t.TempDir(), sound
		t.Setenv("TMPDIR", temp)
		spoil(&spoilt)
		_, err := embedded.Start(t.Context(), spoilt)
		expectError(t, err, want)
		expectEmpty(t, temp)
	}
}

func TestUnusableTemporaryFolder(t *testing.T) {
	sandbox := options(t).Sandbox
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "absent"))
	expectError(t, embedded.Check(t.Context(), sandbox), "Set TMPDIR")
}

// cancelOnWrite cancels start-up when the cluster first logs something.
type cancelOnWrite context.CancelFunc

func (c cancelOnWrite) Write(p []byte) (int, error) {
	c()
	return len(p), nil
}

func TestInterruptedStart(t *testing.T) {
	o, temp := options(t), t.TempDir()
	t.Setenv("TMPDIR", temp)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Log = cancelOnWrite(cancel)
	if _, err := embedded.Start(ctx, o); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
	expectEmpty(t, temp)
}

func expectEmpty(t *testing.T, dir string) {
	t.Helper()
	if entries, err := os.ReadDir(dir); err != nil || len(entries) > 0 {
		t.Errorf("%s holds %v (%v)", dir, entries, err)
	}
}
