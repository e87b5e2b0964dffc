package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/library"
)

// simulatedField is set in a spec, and would need objects on a cluster that the controller does not make.
type simulatedField struct{ path, effect string }

func (p *pass) simulatedFields(templates []*library.Template) []simulatedField {
	const noLogs = "no logs are kept"
	var fields []simulatedField
	if p.spec.ArchiveLogs {
		fields = append(fields, simulatedField{"spec.archiveLogs", noLogs})
	}
	if len(p.spec.PodDisruptionBudget) > 0 {
		fields = append(fields, simulatedField{"spec.podDisruptionBudget", "it has no effect"})
	}
	if len(p.spec.VolumeClaimTemplates) > 0 {
		fields = append(fields, simulatedField{"spec.volumeClaimTemplates", "each claim is bound at once, and starts empty"})
	}
	for _, t := range templates {
		if t.ArchiveLocation.ArchiveLogs {
			fields = append(fields, simulatedField{"templates." + t.Name + ".archiveLocation", noLogs})
		}
	}
	return fields
}

func (p *pass) refuseOutsideSimulation(fields []simulatedField) error {
	if p.in.Simulation || len(fields) == 0 {
		return nil
	}
	refusal := &api.UnsupportedError{}
	for _, field := range fields {
		refusal.Fields = append(refusal.Fields, field.path)
	}
	return refusal
}

// mountClaims gives the workflow a volume for each claim template. The claim is this workflow's alone.
func (p *pass) mountClaims() {
	for _, claim := range p.spec.VolumeClaimTemplates {
		p.spec.Volumes = append(p.spec.Volumes, corev1.Volume{Name: claim.Name, VolumeSource: corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: p.wf.Name + "-" + claim.Name},
		}})
	}
}
