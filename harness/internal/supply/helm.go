package supply

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/Masterminds/semver/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/target"
)

// kubeVersion is what a chart is told of a cluster that has yet to start: the version of the embedded one, and of kind's.
const kubeVersion = "v1.37.0"

// renderChart has Helm only render the chart. So its images are known before the cluster starts,
// and its objects are applied, labelled and removed like any others.
func (s *supplier) renderChart(ctx context.Context) ([]*unstructured.Unstructured, error) {
	chart, err := s.target.Chart(s.place())
	if err != nil {
		return nil, err
	} else if _, err := exec.LookPath("helm"); err != nil {
		return nil, errors.New("a chart needs helm on the PATH: see https://helm.sh/docs/intro/install")
	}
	s.installed.Chart = &target.InstalledChart{Values: chart.Values}
	path := chart.Chart
	if !chart.IsLocal() {
		dir, err := os.MkdirTemp("", "wfconform-chart-")
		if err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		if path, err = s.pullChart(ctx, chart, dir); err != nil {
			return nil, err
		}
	}
	if err := s.describeChart(ctx, path); err != nil {
		return nil, err
	}
	values, err := json.Marshal(chart.Values)
	if err != nil {
		return nil, err
	}
	args := []string{"helm", "template", "--namespace=" + chart.Namespace, "--kube-version=" + kubeVersion, "--include-crds", "--values=-"}
	if chart.Hooks != nil && !*chart.Hooks {
		args = append(args, "--no-hooks")
	}
	output, err := tool(ctx, values, append(args, "--", chart.Release, path)...)
	if err != nil {
		return nil, err
	}
	objects, err := decode(output)
	if err == nil {
		err = s.checkVersion(objects)
	}
	if err == nil && s.Shared && chart.Hooks == nil {
		err = refuseHookPods(objects)
	}
	for _, object := range objects {
		if object.GetNamespace() == "" {
			object.SetNamespace(chart.Namespace) // The installer takes it off a kind that has none.
		}
	}
	return slices.DeleteFunc(objects, func(object *unstructured.Unstructured) bool {
		stage, _ := hookOf(object)
		return stage == otherHook
	}), err
}

// refuseHookPods keeps a cluster from what a hook's pod would create, which has no label by which to remove it.
func refuseHookPods(objects []*unstructured.Unstructured) error {
	for _, object := range objects {
		if stage, _ := hookOf(object); (stage == preInstall || stage == postInstall) && (object.GetKind() == "Job" || object.GetKind() == "Pod") {
			return fmt.Errorf("its chart has the hook %s %s, and the run could not undo what that does to your cluster: "+
				"in start.helm, give `hooks: false` to leave the hooks out, or `hooks: true` to run them anyway", object.GetKind(), object.GetName())
		}
	}
	return nil
}

// checkVersion refuses to judge one release by the features and known failures of another, as when a chart has moved on.
func (s *supplier) checkVersion(objects []*unstructured.Unstructured) error {
	names := slices.Collect(maps.Keys(imagesOf(objects)))
	runs := func(version string) bool {
		tag := regexp.MustCompile(`:v?` + regexp.QuoteMeta(strings.TrimPrefix(version, "v")) + `(@|$)`)
		return slices.ContainsFunc(names, tag.MatchString)
	}
	stated, appVersion := s.target.Version, s.installed.Chart.AppVersion
	ours, err := semver.NewVersion(stated)
	theirs, theirErr := semver.NewVersion(appVersion)
	if err != nil || theirErr != nil || s.target.BasedOn != "" || runs(stated) || !runs(appVersion) {
		return nil
	}
	if ours.Major() == theirs.Major() && ours.Minor() == theirs.Minor() && ours.Patch() == theirs.Patch() {
		return nil
	}
	return fmt.Errorf("its version is %s, but the chart runs the images of %s: give that version, another chart, or `basedOn`", stated, appVersion)
}

func (s *supplier) describeChart(ctx context.Context, path string) error {
	output, err := tool(ctx, nil, "helm", "show", "chart", "--", path)
	if err != nil {
		return err
	}
	documents, err := format.Parse("Chart.yaml", output)
	if err != nil || len(documents) == 0 {
		return errors.Join(errors.New("helm did not describe the chart"), err)
	}
	chart, about := s.installed.Chart, documents[0]
	chart.Name, chart.Version, chart.AppVersion = about.At("name").String(), about.At("version").String(), about.At("appVersion").String()
	chart.Digest = target.DigestOf(path)
	s.Say(fmt.Sprintf("installing the chart %s %s, whose appVersion is %q", chart.Name, chart.Version, chart.AppVersion))
	return nil
}

// The stages of a chart's objects, in order. An object of the last is not installed.
const (
	preInstall = iota
	noHook
	postInstall
	otherHook
)

func hookOf(object *unstructured.Unstructured) (stage, weight int) {
	annotations := object.GetAnnotations()
	hooks, isHook := annotations["helm.sh/hook"]
	weight, _ = strconv.Atoi(annotations["helm.sh/hook-weight"]) // As in Helm, what is no number is 0.
	switch {
	case !isHook:
		return noHook, 0
	case strings.Contains(hooks, "pre-install"):
		return preInstall, weight
	case strings.Contains(hooks, "post-install"):
		return postInstall, weight
	}
	return otherHook, weight
}
