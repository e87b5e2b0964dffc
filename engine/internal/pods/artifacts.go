package pods

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/internal/artifact/transfer"
	"github.com/wfconform/wfconform/engine/internal/executor"
)

// defaultKeyFormat is the folder of a pod's artifacts in a repository that names no other.
const defaultKeyFormat = "{{workflow.name}}/{{pod.name}}"

// addLoader puts each input artifact at its path in main: inside the user's volume if it lies on one, and else as a mount of its own.
func (r Request) addLoader(pod *corev1.Pod, t *api.Template) error {
	main := mainOf(pod)
	if r.Node.Inputs == nil || main == nil {
		return nil
	}
	loader := newMover(*main)
	for i, input := range r.Node.Inputs.Artifacts {
		if !input.NamesContent() {
			continue
		}
		if err := input.CheckPath(); err != nil {
			return fmt.Errorf("inputs.artifacts.%s.%w", input.Name, err)
		}
		if !input.IsComplete() && !r.Workflow.Repository().IsSet() {
			input.Location = input.InRepository(t.ArchiveLocation)
		}
		at := path.Join("/", input.Path)
		item := transfer.Item{Artifact: input, Local: loader.reach(at)}
		if item.Local == "" {
			item.Local = path.Join(InputsDir, strconv.Itoa(i))
			main.VolumeMounts = append(slices.Clip(main.VolumeMounts), corev1.VolumeMount{Name: InputsVolume, MountPath: at, SubPath: strconv.Itoa(i)})
		}
		loader.Items = append(loader.Items, item)
	}
	if len(loader.Items) == 0 {
		return nil
	}
	container, err := r.moverContainer(pod, loader, LoadContainer, LoadCommand, corev1.VolumeMount{Name: InputsVolume, MountPath: InputsDir})
	pod.Spec.InitContainers = slices.Insert(pod.Spec.InitContainers, 0, container)
	pod.Spec.Volumes = append(slices.Clip(pod.Spec.Volumes), corev1.Volume{Name: InputsVolume, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}})
	return err
}

// planSaver returns nil if the pod has nothing to save. What lies on a volume is read from there once all containers
// of a set have ended. The executor packs the rest.
func (r Request) planSaver(pod *corev1.Pod, t *api.Template, plan *executor.Plan) (*mover, error) {
	keep := &executor.Keep{Logs: r.archivesLogs(t)}
	if len(t.Outputs.Artifacts) == 0 && !keep.Logs {
		return nil, nil
	}
	saver := newMover(*cmp.Or(mainOf(pod), &pod.Spec.Containers[0]))
	for _, output := range t.Outputs.Artifacts {
		if err := output.CheckPath(); err != nil {
			return nil, fmt.Errorf("outputs.artifacts.%s.%w", output.Name, err)
		}
		item := transfer.Item{Artifact: output, Local: saver.reach(path.Clean(output.Path))}
		if item.Local == "" {
			item.Local, item.Packed = executor.KeptPath(executor.Dir, len(keep.Outputs)), true
			keep.Outputs = append(keep.Outputs, executor.Kept{Path: output.Path, Archive: output.Archive})
		}
		if err := r.addOutput(saver, t, item, output.Archive.FileName(output.Name, output.Path)); err != nil {
			return nil, fmt.Errorf("outputs.artifacts.%s: %w", output.Name, err)
		}
	}
	for _, c := range mainContainers(t) {
		if saver.After = append(saver.After, c.Name); !keep.Logs {
			continue
		}
		// A container that never ran has no log.
		log := transfer.Item{Artifact: api.Artifact{Name: c.Name + "-logs", Optional: true}, Local: executor.LogPath(executor.Dir, c.Name), Packed: true}
		if err := r.addOutput(saver, t, log, c.Name+".log"); err != nil {
			return nil, fmt.Errorf("archiveLogs: %w", err)
		}
	}
	plan.Keep = keep
	return saver, nil
}

func (r Request) addSaver(pod *corev1.Pod, saver *mover) error {
	if saver == nil {
		return nil
	}
	container, err := r.moverContainer(pod, saver, SaveContainer, SaveCommand, corev1.VolumeMount{Name: volumeName, MountPath: executor.Dir})
	pod.Spec.Containers = append(pod.Spec.Containers, container)
	return err
}

// archivesLogs lets a repository insist. Otherwise the template outranks the workflow.
func (r Request) archivesLogs(t *api.Template) bool {
	insists, asked := r.Workflow.Repository().ArchiveLogs, cmp.Or(t.ArchiveLocation.ArchiveLogs, r.Spec.ArchiveLogs)
	return insists != nil && *insists || asked != nil && *asked
}

// addOutput gives an output its place. Only what goes to the workflow's repository is left with a bare key,
// since that is where a later step will look for one.
func (r Request) addOutput(saver *mover, t *api.Template, item transfer.Item, fileName string) error {
	if item.Raw != nil {
		return fmt.Errorf("nothing can be saved to %s", item.Location)
	}
	if !item.NamesContent() {
		folder, err := r.outputFolder(t)
		if err != nil {
			return err
		}
		own := item.Location
		if item.Location, err = folder.Part(fileName); err == nil && saver.writesTo(item.Location) {
			item.Location, err = folder.Part(path.Join("artifacts", item.Name, fileName)) // two paths end alike
		}
		if err != nil {
			return err
		} else if own.IsComplete() && item.S3 != nil {
			item.Location = own.WithKey(item.S3.Key)
		}
	} else if t.ArchiveLocation.IsComplete() {
		item.Location = item.InRepository(t.ArchiveLocation)
	}
	saver.Items = append(saver.Items, item)
	return nil
}

// outputFolder is where the outputs go that name no place.
func (r Request) outputFolder(t *api.Template) (artifact.Location, error) {
	if own := t.ArchiveLocation; own.NamesContent() {
		return own, nil
	}
	place := t.ArchiveLocation
	if !place.IsComplete() {
		repository, err := r.Repository()
		if err != nil {
			return place, err
		}
		place = artifact.Location{S3: &artifact.S3{KeyFormat: repository.S3.KeyFormat, KeyPrefix: repository.S3.KeyPrefix}}
	}
	key, err := r.Scope.Substitute(cmp.Or(place.S3.KeyFormat, path.Join(place.S3.KeyPrefix, defaultKeyFormat)))
	place = place.WithKey(key)
	place.S3.KeyFormat, place.S3.KeyPrefix = "", ""
	return place, err
}

// mainOf returns nil for a set that has no container of that name.
func mainOf(pod *corev1.Pod) *corev1.Container {
	if i := slices.IndexFunc(pod.Spec.Containers, func(c corev1.Container) bool { return c.Name == api.MainContainer }); i >= 0 {
		return &pod.Spec.Containers[i]
	}
	return nil
}
