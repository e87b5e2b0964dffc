package redact

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

// pod is a Pod as it was created.
type pod struct {
	name string
	spec map[string]any
}

// Logs returns a play's logs without the hidden values. A container's log is kept only if the run knows all that it could
// print: it is the scenario's or runs one of the engine's images, and its pod reads nothing that the scenario did not make.
func (s *Scope) Logs(logs map[string][]byte) map[string][]byte {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	withheld := map[string]string{}
	for _, p := range s.pods {
		source := s.unseenSource(p)
		for _, container := range containersOf(p.spec) {
			name, _ := container["name"].(string)
			image, _ := container["image"].(string)
			if file := p.name + "." + name + ".log"; source != "" {
				withheld[file] = "the pod reads " + source + " that the scenario does not define"
			} else if !s.isOwn(name) && !slices.Contains(s.engineImages, image) {
				withheld[file] = "the container is neither the scenario's, nor runs one of the target's images"
			}
		}
	}
	hidden := map[string][]byte{}
	for _, file := range slices.Sorted(maps.Keys(logs)) {
		text := fmt.Sprintf("Not saved, as %s.\n", withheld[file])
		if withheld[file] == "" {
			text = s.replace(string(logs[file]))
		}
		hidden[s.hideFileName(file)] = []byte(text)
	}
	return hidden
}

// hideFileName leaves the engine's log, which is named after no pod.
func (s *Scope) hideFileName(file string) string {
	if stem := strings.TrimSuffix(file, ".log"); strings.Contains(stem, ".") {
		return s.replace(stem) + ".log"
	}
	return file
}

func containersOf(spec map[string]any) []map[string]any {
	return slices.Concat(objectsIn(spec["initContainers"]), objectsIn(spec["containers"]))
}

func objectsIn(list any) (objects []map[string]any) {
	elements, _ := list.([]any)
	for _, element := range elements {
		object, _ := element.(map[string]any)
		objects = append(objects, object)
	}
	return objects
}

// transparentVolumes hold only what the pod wrote, or what a reference names.
var transparentVolumes = []string{"name", "emptyDir", "downwardAPI", "image", "projected", "configMap", "secret", "persistentVolumeClaim"}

// references are the fields that name an object which a pod reads, with what that is.
var references = map[string]string{
	"secret": "a Secret", "secretRef": "a Secret", "secretKeyRef": "a Secret", "persistentVolumeClaim": "a volume",
	"configMap": "a ConfigMap", "configMapRef": "a ConfigMap", "configMapKeyRef": "a ConfigMap",
}

// unseenSource says what a pod reads whose content the run does not know, or returns "".
func (s *Scope) unseenSource(p pod) string {
	for _, volume := range objectsIn(p.spec["volumes"]) {
		for kind := range volume {
			if !slices.Contains(transparentVolumes, kind) {
				return "a volume"
			}
		}
	}
	return s.foreignReference("", p.spec)
}

func (s *Scope) foreignReference(key string, value any) (found string) {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			found = cmp.Or(found, s.foreignReference(key, element))
		}
	case map[string]any:
		name, _ := cmp.Or(value["name"], value["secretName"], value["claimName"]).(string)
		isKnown := name == "kube-root-ca.crt" || name == scenario.StoreSecret && s.ownStore != nil
		if references[key] != "" && !isKnown && !s.isMadeByPlay(name) {
			return references[key]
		}
		for _, inner := range slices.Sorted(maps.Keys(value)) {
			found = cmp.Or(found, s.foreignReference(inner, value[inner]))
		}
	}
	return found
}

// isMadeByPlay goes by the play's token, which ends the name of all that it creates.
func (s *Scope) isMadeByPlay(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "-"), func(part string) bool { return s.tokens[part] })
}

// hideLog is for a log that a spec in Go has read. Unless the run knows all that it could print, its
// words are learnt as hidden values, since the message of a failed assertion may quote them.
func (s *Scope) hideLog(log history.Log) *history.Log {
	isUnknown := func(p pod) bool { return p.name == log.Pod && s.unseenSource(p) != "" }
	if !s.isOwn(log.Container) && log.Container != replay.MainContainer || slices.ContainsFunc(s.pods, isUnknown) {
		for line := range strings.Lines(log.Text) {
			s.conceal(strings.TrimSpace(line), false)
		}
		log.Text = "Not saved, as it may hold what the scenario does not define.\n"
	}
	return &log
}
