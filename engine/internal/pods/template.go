package pods

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// inherit fills a template's settings from the workflow's. Of the workflow's volumes it takes those that are mounted.
func inherit(workflow api.PodSettings, t *api.Template) api.PodSettings {
	s := t.PodSettings
	s.ServiceAccountName = cmp.Or(s.ServiceAccountName, workflow.ServiceAccountName)
	s.AutomountServiceAccountToken = cmp.Or(s.AutomountServiceAccountToken, workflow.AutomountServiceAccountToken)
	s.SecurityContext = cmp.Or(s.SecurityContext, workflow.SecurityContext)
	s.Affinity = cmp.Or(s.Affinity, workflow.Affinity)
	s.SchedulerName = cmp.Or(s.SchedulerName, workflow.SchedulerName)
	s.HostAliases = slices.Concat(workflow.HostAliases, s.HostAliases)
	s.PodResources = cmp.Or(s.PodResources, workflow.PodResources)
	if len(s.ResourceClaims) == 0 {
		s.ResourceClaims = workflow.ResourceClaims
	}
	if len(s.NodeSelector) == 0 {
		s.NodeSelector = workflow.NodeSelector
	}
	if len(s.Tolerations) == 0 {
		s.Tolerations = workflow.Tolerations
	}
	s.Volumes = slices.Clone(s.Volumes)
	for _, volume := range workflow.Volumes {
		hidden := slices.ContainsFunc(t.Volumes, func(v corev1.Volume) bool { return v.Name == volume.Name })
		wanted := slices.ContainsFunc(mounted(t), func(name string) bool { return name == volume.Name || len(vars.Tags(name)) > 0 })
		if wanted && !hidden {
			s.Volumes = append(s.Volumes, volume)
		}
	}
	return s
}

func mounted(t *api.Template) []string {
	var names []string
	for _, c := range slices.Concat(mainContainers(t), userContainers(t.InitContainers, nil), userContainers(t.Sidecars, nil)) {
		for _, mount := range c.VolumeMounts {
			names = append(names, mount.Name)
		}
		for _, device := range c.VolumeDevices {
			names = append(names, device.Name)
		}
	}
	return names
}

// mainContainers returns those whose outcome is the node's: main, or all of a set.
func mainContainers(t *api.Template) []corev1.Container {
	if t.ContainerSet != nil {
		return setContainers(t.ContainerSet)
	}
	var main corev1.Container
	if t.Script != nil {
		main = t.Script.Container
		if t.Script.Source != "" {
			main.Args = append(slices.Clone(main.Args), executor.ScriptPath)
		}
	} else if t.Container != nil {
		main = *t.Container
	}
	main.Name = api.MainContainer
	return []corev1.Container{main}
}

func podSpec(spec corev1.PodSpec, t *api.Template) corev1.PodSpec {
	spec.RestartPolicy = corev1.RestartPolicyNever
	spec.ServiceAccountName, spec.AutomountServiceAccountToken = t.ServiceAccountName, t.AutomountServiceAccountToken
	spec.SecurityContext, spec.HostAliases, spec.Volumes = t.SecurityContext, t.HostAliases, t.Volumes
	spec.NodeSelector, spec.Affinity, spec.Tolerations = t.NodeSelector, t.Affinity, t.Tolerations
	spec.SchedulerName, spec.PriorityClassName = t.SchedulerName, t.PriorityClassName
	spec.Resources, spec.ResourceClaims = t.PodResources, t.ResourceClaims
	mains := mainContainers(t)
	spec.InitContainers = userContainers(t.InitContainers, mains[0].VolumeMounts)
	spec.Containers = append(mains, userContainers(t.Sidecars, mains[0].VolumeMounts)...)
	return spec
}

func userContainers(written []api.UserContainer, mainMounts []corev1.VolumeMount) []corev1.Container {
	var containers []corev1.Container
	for _, c := range written {
		if c.MirrorVolumeMounts {
			c.VolumeMounts = slices.Concat(c.VolumeMounts, mainMounts)
		}
		containers = append(containers, c.Container)
	}
	return containers
}
