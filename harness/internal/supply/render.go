package supply

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/programs"
)

// toolLimit only turns a tool that hangs into an error.
const toolLimit = 10 * time.Minute

// render turns a chart, a Kustomize folder or a whole installation into objects.
func (s *supplier) render(ctx context.Context) (err error) {
	var objects []*unstructured.Unstructured
	switch start := s.target.Start; {
	case start.Helm != nil:
		objects, err = s.renderChart(ctx)
	case start.Kustomize != "":
		objects, err = s.kustomize(ctx)
	case len(start.Install) > 0:
		objects, err = s.target.Manifests(start.Install, s.place())
	default:
		return nil
	}
	if err != nil {
		return err
	} else if len(objects) == 0 {
		return errors.New("its installation has no objects")
	}
	s.target = s.target.WithInstallation(s.inOrder(objects))
	return nil
}

// earlyKinds are what other objects need to exist, in Helm's order.
var earlyKinds = []string{"Namespace", "CustomResourceDefinition", "PriorityClass", "ServiceAccount", "Secret", "ConfigMap", "ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"}

// inOrder sorts objects so that they can be applied one by one, and adds the namespaces that they take for granted.
func (s *supplier) inOrder(objects []*unstructured.Unstructured) []*unstructured.Unstructured {
	made := map[string]bool{"": true, "default": true, s.Namespace: true}
	for _, object := range objects {
		if object.GetKind() == "Namespace" {
			made[object.GetName()] = true
		}
	}
	for _, object := range objects {
		if name := object.GetNamespace(); !made[name] && !strings.HasPrefix(name, "kube-") {
			made[name] = true
			objects = append(objects, &unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": "Namespace", "metadata": map[string]any{"name": name}}})
		}
	}
	rank := func(object *unstructured.Unstructured) []int {
		kind := slices.Index(earlyKinds, object.GetKind())
		if kind < 0 {
			kind = len(earlyKinds)
		}
		stage, weight := hookOf(object)
		if stage == noHook && kind <= slices.Index(earlyKinds, "CustomResourceDefinition") {
			stage = preInstall - 1
		}
		return []int{stage, weight, kind}
	}
	slices.SortStableFunc(objects, func(a, b *unstructured.Unstructured) int { return slices.Compare(rank(a), rank(b)) })
	return objects
}

func (s *supplier) kustomize(ctx context.Context) ([]*unstructured.Unstructured, error) {
	folder, err := s.target.KustomizeFolder()
	if err != nil {
		return nil, err
	}
	command := []string{"kustomize", "build", folder}
	if _, err := exec.LookPath("kustomize"); err != nil {
		command = []string{"kubectl", "kustomize", folder}
	}
	output, err := tool(ctx, nil, command...)
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("a Kustomize folder needs kustomize or kubectl on the PATH")
	} else if err != nil {
		return nil, err
	}
	objects, err := decode(output)
	for _, object := range objects {
		s.target.Fill(object, s.place())
	}
	return objects, err
}

// tool returns a program's output. The Helm support of e2e-framework does not serve here:
// it drops the output, and splits and expands a path as a shell would.
func tool(ctx context.Context, input []byte, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, toolLimit)
	defer cancel()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Stdin, command.Stdout, command.Stderr, command.WaitDelay = bytes.NewReader(input), &stdout, &stderr, time.Second
	if err := programs.Run(command); err != nil {
		// It may quote the address of a repository, a dependency or a remote base.
		said := programs.LastLines([]byte(format.WithoutCredentials(stderr.String())))
		return stdout.Bytes(), fmt.Errorf("%s %s: %w: %s", args[0], args[1], err, strings.Join(said, "\n"))
	}
	return stdout.Bytes(), nil
}

// decode reads a tool's output as leniently as Helm and kubectl do, since many a chart gives a key twice.
func decode(output []byte) (objects []*unstructured.Unstructured, err error) {
	for documents := yaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(output))); ; {
		text, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return objects, nil
		}
		object := &unstructured.Unstructured{}
		if err == nil {
			err = yaml.Unmarshal(text, &object.Object)
		}
		switch {
		case err != nil:
			return nil, fmt.Errorf("read the rendered manifests: %w", err)
		case len(object.Object) == 0:
		case object.IsList():
			err = object.EachListItem(func(item runtime.Object) error {
				objects = append(objects, item.(*unstructured.Unstructured))
				return nil
			})
			if err != nil {
				return nil, err
			}
		default:
			objects = append(objects, object)
		}
	}
}
