package harness

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/internal/live"
	"github.com/wfconform/wfconform/harness/internal/redact"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/target"
)

// build is what a driver learns of which build of the engine it tests. It still holds secrets.
type build struct {
	files    []target.File
	filesErr error
	sharer   *redact.Sharer
	// shared is kept, as hiding changes the files in place.
	shared []SharedFile

	// learning ends once programs and unseen are set.
	learning sync.WaitGroup
	programs []results.Part
	unseen   string

	mutex  sync.Mutex
	images []results.Part
}

// identify looks at the engine that has started. Its programs are large, so no play waits for their digests.
func (d *Driver) identify() {
	b, e := &d.build, &d.environment
	if e.options.Cluster == Simulated {
		return
	}
	b.learning.Go(func() {
		for _, file := range e.options.Target.Programs(e.options.Cluster != Existing) {
			if digest, err := fileDigest(file); err == nil {
				b.programs = append(b.programs, results.Part{Name: filepath.Base(file), Digest: digest})
			}
		}
	})
	if namespace, isLive := e.stages.(*live.Namespace); isLive && e.options.Cluster == Existing {
		b.learning.Go(func() {
			pods, unseen := namespace.ControllerPods(context.WithoutCancel(d.life))
			for _, pod := range pods {
				// A mesh may add containers after the controller's own.
				b.see(results.InController, pod.Spec.Containers[:1], pod.Status.ContainerStatuses)
			}
			b.unseen = unseen
		})
	}
}

func fileDigest(name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return fmt.Sprintf("sha256:%x", hash.Sum(nil)), err
}

// seeImages notes the images that an installed engine added to the pods of a scenario.
func (d *Driver) seeImages(result *results.Result) {
	o := d.environment.options
	if o.Cluster != Existing {
		return
	}
	for _, play := range result.Plays {
		added := map[string][]corev1.Container{}
		for _, event := range play.History.Events {
			var pod corev1.Pod
			if event.Change == nil || event.Change.Kind != history.KindPod || runtime.DefaultUnstructuredConverter.FromUnstructured(event.Change.Patch, &pod) != nil {
				continue
			}
			if containers := slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers); added[event.Change.UID] == nil {
				added[event.Change.UID] = slices.DeleteFunc(containers, func(c corev1.Container) bool {
					return c.Image == o.Image || c.Image == replay.UnpullableImage || bytes.Contains(result.Scenario.Source, []byte(c.Image))
				})
			}
			d.build.see(results.InWorkflows, added[event.Change.UID], slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses))
		}
	}
}

// digestInID finds it in any runtime's imageID, such as docker-pullable://NAME@sha256:HEX.
var digestInID = regexp.MustCompile(`sha\d+:[0-9a-f]{64,}$`)

func (b *build) see(where string, containers []corev1.Container, statuses []corev1.ContainerStatus) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, status := range statuses {
		i := slices.IndexFunc(containers, func(c corev1.Container) bool { return c.Name == status.Name })
		if digest := digestInID.FindString(status.ImageID); i >= 0 && digest != "" {
			b.images = results.Join(b.images, []results.Part{{Name: containers[i].Image, Digest: digest, SeenIn: where}})
		}
	}
}

func (d *Driver) sharer() *redact.Sharer {
	if d.build.sharer == nil {
		t := d.environment.options.Target
		d.build.files = t.WithBuilt(d.build.files)
		d.build.sharer = d.secrets.Share(t, d.build.files)
	}
	return d.build.sharer
}

// Tested names the engine's build, without secrets. Call it once every Play has returned.
func (d *Driver) Tested() results.Tested {
	b := &d.build
	b.learning.Wait()
	tested := results.Tested{Vendor: d.environment.options.Target.Vendor, Programs: results.Join(b.programs), Unseen: b.unseen}
	for _, image := range b.images {
		image.Name = d.sharer().Image(image.Name)
		tested.Images = append(tested.Images, image)
	}
	installed := d.Cluster().Installed
	for _, image := range installed.Images {
		tested.Images = append(tested.Images, results.Part{Name: image.Name, Digest: image.Digest})
	}
	tested.Images = results.Join(tested.Images)
	if c := installed.Chart; c != nil {
		tested.Chart = &results.Chart{
			Name: c.Name, Version: c.Version, AppVersion: c.AppVersion, Source: format.WithoutCredentials(c.Source), Digest: c.Digest, Values: d.sharer().Values(c.Values),
		}
	}
	return tested
}

// SharedFile is one of a target's files, fit to be published.
type SharedFile struct {
	Name string
	Text []byte
	// Hidden lists the places at which a stand-in replaces a value.
	Hidden []string
	// Lacks names the engine's files that it needs beside it.
	Lacks []string
}

// TargetFiles returns the user's files that make up the target, for one folder of another machine, without secrets.
// The first is the one to run. Call it once every Play has returned.
func (d *Driver) TargetFiles() (files []SharedFile, err error) {
	if d.build.filesErr != nil {
		return nil, d.hideError(d.build.filesErr)
	} else if d.build.shared != nil {
		return d.build.shared, nil
	}
	sharer := d.sharer()
	for _, file := range d.build.files {
		shared := SharedFile{Name: file.Name, Hidden: sharer.File(file), Lacks: file.Lacks}
		if len(file.Documents) > 0 {
			if shared.Text, err = format.Write(file.Documents...); err != nil {
				return nil, d.hideError(err)
			}
		}
		files = append(files, shared)
	}
	d.build.shared = files
	return files, nil
}
