package supply_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/onsi/gomega"

	it "github.com/wfconform/wfconform/harness/cluster/images/imagestest"
	"github.com/wfconform/wfconform/harness/internal/supply"
	"github.com/wfconform/wfconform/harness/target"
)

const (
	head = "apiVersion: wfconform/v1\nkind: Target\n"
	crd  = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.test}}"
)

// machine has a cache, a PATH and a mirror for every host of its own, so that nothing else is reached.
type machine struct {
	*gomega.WithT
	t        *testing.T
	dir      string
	registry *it.Registry
	said     []string
}

func newMachine(t *testing.T, files map[string]string) *machine {
	if runtime.GOOS != "linux" {
		t.Skip("a published client runs only on Linux")
	}
	m := &machine{WithT: gomega.NewWithT(t), t: t, dir: filepath.Join(t.TempDir(), "my $HOME")}
	m.registry = it.NewRegistry(t, map[string]string{"/argoproj/argo-workflows/releases/download/v3.6.12/install.yaml": crd})
	for _, variable := range []string{"HOME", "XDG_CACHE_HOME", "DOCKER_CONFIG", "PATH"} {
		t.Setenv(variable, m.dir)
	}
	t.Setenv("WFCONFORM_MIRROR", strings.ReplaceAll("quay.io=@,github.com=@,docker.io=@,registry.test=@", "@", m.registry.URL))
	for name, text := range files {
		it.Must(0, os.MkdirAll(filepath.Dir(filepath.Join(m.dir, name)), 0o755))
		it.Must(0, os.WriteFile(filepath.Join(m.dir, name), []byte(text), 0o755))
	}
	return m
}

func (m *machine) supply(name string, options target.Options, need supply.Need) (*target.Target, target.Installed, error) {
	if strings.HasSuffix(name, ".yaml") {
		name = filepath.Join(m.dir, name)
	}
	say := func(text string) { m.said = append(m.said, text) }
	return supply.Engine(m.t.Context(), it.Must(target.Load(name, options)), supply.Options{Need: need, Namespace: "flows", Say: say})
}

func (m *machine) mustSupply(name string, options target.Options, need supply.Need) (*target.Target, target.Installed) {
	supplied, installed, err := m.supply(name, options, need)
	m.Expect(err).NotTo(gomega.HaveOccurred())
	return supplied, installed
}

func (m *machine) publishArgo(version string) (published []target.InstalledImage) {
	for name, entry := range map[string]string{
		"workflow-controller": "bin/workflow-controller=controller", "argoexec": "bin/argoexec=", "argocli": "bin/argo=client",
		"argo-workflows-crdinstaller": "crds/full/things.yaml=" + crd,
	} {
		path := "argoproj/" + name + ":" + version
		published = append(published, target.InstalledImage{Name: "quay.io/" + path, Digest: m.registry.Push(path, it.With("usr/bin/", "bin->usr/bin", entry))})
	}
	return published
}

func program(command target.Command, err error) string {
	return string(it.Must(os.ReadFile(it.Must(command, err).Args[0])))
}

func imageNames(t *target.Target) (names []string) {
	for _, image := range it.Must(t.LocalImages()) {
		names = append(names, image.Name)
	}
	return names
}

func containers(t *target.Target) []map[string]any {
	return target.Containers(it.Must(t.Manifests(t.Start.Manifests, nil)))
}

func TestArgoComesFromWhatItPublishes(t *testing.T) {
	m := newMachine(t, nil)
	published := m.publishArgo("v4.1.2")
	argo, installed := m.mustSupply("argo", target.Options{Version: "4.1.2"}, supply.ForEmbedded)
	m.Expect(installed.Images).To(gomega.ConsistOf(published))
	m.Expect(program(argo.Controller(nil))).To(gomega.Equal("controller"))
	m.Expect(program(argo.Client("stop", "w", nil, nil))).To(gomega.Equal("client"))
	m.Expect(argo.CRDs()).To(gomega.HaveLen(1))
	m.Expect(argo.LocalImages()).To(gomega.HaveEach(gomega.HaveField("Cached", gomega.BeADirectory())))

	onKind, _ := m.mustSupply("argo", target.Options{Version: "v4.1.2"}, supply.ForKubelet)
	m.Expect(imageNames(onKind)).To(gomega.And(gomega.HaveLen(2), gomega.ContainElement(containers(onKind)[0]["image"])))
	m.registry.Push("argoproj/argoexec:v4.1.2", it.With("bin/argoexec=rebuilt"))
	rebuilt, _ := m.mustSupply("argo", target.Options{Version: "v4.1.2"}, supply.ForKubelet)
	m.Expect(imageNames(rebuilt)).NotTo(gomega.ContainElement(gomega.BeElementOf(imageNames(onKind))), "a kept node must not run the old build")

	m.publishArgo("v3.6.12")
	old, installed := m.mustSupply("argo", target.Options{Version: "v3.6.12"}, supply.ForEmbedded)
	m.Expect(old.CRDs()).To(gomega.HaveLen(1))
	m.Expect(installed.Images).To(gomega.HaveLen(3))
}

func TestOnlyWhatARunNeedsIsFetched(t *testing.T) {
	m := newMachine(t, map[string]string{"workflow-controller": "", "argoexec": ""})
	m.publishArgo("v4.1.2")
	_, installed := m.mustSupply("argo", target.Options{Version: "v4.1.2", EngineDir: m.dir}, supply.ForKubelet)
	m.Expect(installed).To(gomega.BeZero())
	_, installed = m.mustSupply("argo", target.Options{Version: "v4.1.2"}, supply.Client)
	m.Expect(installed.Images).To(gomega.ConsistOf(gomega.HaveField("Name", "quay.io/argoproj/argocli:v4.1.2")))
	pulling, installed := m.mustSupply("argo", target.Options{Version: "v4.1.2"}, supply.Manifests)
	m.Expect(installed.Images).To(gomega.HaveLen(2))
	m.Expect(imageNames(pulling)).To(gomega.BeEmpty())
	m.Expect(containers(pulling)[0]).To(gomega.And(
		gomega.HaveKeyWithValue("image", "quay.io/argoproj/workflow-controller:v4.1.2"),
		gomega.HaveKeyWithValue("command", gomega.ContainElement("--executor-image=quay.io/argoproj/argoexec:v4.1.2"))))
}

func TestAVendorsBuildIsNeverReplacedByTheReleaseThatItIsBasedOn(t *testing.T) {
	m := newMachine(t, map[string]string{"t.yaml": head + "extends: argo\nversion: v4.1.2-acme\nbasedOn: v4.1.2"})
	m.publishArgo("v4.1.2")
	_, _, err := m.supply("t.yaml", target.Options{}, supply.ForEmbedded)
	m.Expect(err).To(gomega.MatchError(gomega.MatchRegexp(`--engine-dir.*workflow-controller:v4.1.2-acme`)))
}

func TestArchivesComeBeforeTheRegistry(t *testing.T) {
	archived := it.With("a=archived")
	archive := it.Archive(t, map[string]v1.Image{"registry.test/one:1": archived, "registry.test/two:1": it.With("a=2")})
	m := newMachine(t, map[string]string{"t.yaml": head + "name: t\nimages: [{name: mine, from: registry.test/one:1}, {archive: '" + archive + "'}]"})
	m.registry.Push("one:1", it.With("a=published"))
	supplied, installed := m.mustSupply("t.yaml", target.Options{}, supply.ForKubelet)
	m.Expect(imageNames(supplied)).To(gomega.ConsistOf("mine", "registry.test/two:1"))
	m.Expect(installed.Images).To(gomega.ContainElement(target.InstalledImage{Name: "registry.test/one:1", Digest: it.Must(archived.ConfigName()).String()}))
}
