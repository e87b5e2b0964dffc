package scenario

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
)

// Image is the one image that fixtures use.
const Image = "busybox"

// TokenPlaceholder stands for the play's token in any text of a manifest.
const TokenPlaceholder = "{{play.token}}"

// Instance says how one play's objects differ from the file's.
type Instance struct {
	// Token ends every name, which makes it unique to the play.
	Token string
	Scale int
	// Image replaces busybox. Default: none.
	Image string
}

// nameFields are the ends of the paths at which a manifest names another.
var nameFields = []string{
	".workflowTemplateRef.name", ".templateRef.name", ".configMapKeyRef.name", ".configMapRef.name",
	".configMap.name", ".secretKeyRef.name", ".secretRef.name", ".secret.secretName", ".serviceAccountName",
	".persistentVolumeClaim.claimName",
	".artifactRepositoryRef.configMap", ".accessKeySecret.name", ".secretKeySecret.name",
}

// Instantiate returns copies of the manifests to create, in the file's order.
func (s *Scenario) Instantiate(instance Instance) []Manifest {
	var ownNames []string
	for _, manifest := range s.Manifests {
		if manifest.Alias == "" {
			ownNames = append(ownNames, manifest.GetName())
		}
	}
	manifests := make([]Manifest, len(s.Manifests))
	for i, manifest := range s.Manifests {
		manifest.Unstructured = manifest.DeepCopy()
		visit(manifest.Object, "", func(path string, parent map[string]any, key string) {
			text, _ := parent[key].(string)
			switch {
			case instance.Scale > 1 && s.isScaled(path):
				parent[key] = stretch(parent[key], instance.Scale)
			case instance.Image != "" && key == "image" && text == Image:
				parent[key] = instance.Image
			case endsWithAny(path, ".mutex.name", ".mutexes.name", cacheField), endsWithAny(path, nameFields...) && slices.Contains(ownNames, text):
				parent[key] = text + "-" + instance.Token
			}
		})
		replaceInTexts(manifest.Object, TokenPlaceholder, instance.Token)
		s.rename(manifest, instance.Token)
		manifests[i] = manifest
	}
	return manifests
}

func endsWithAny(path string, ends ...string) bool {
	return slices.ContainsFunc(ends, func(end string) bool { return strings.HasSuffix(path, end) })
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// rename keeps only the labels and annotations of the metadata.
func (s *Scenario) rename(manifest Manifest, token string) {
	name := manifest.GetName()
	switch {
	case manifest.Alias == history.MainWorkflow:
		// Pod names add a template's name and a hash, and must still fit in 63 characters.
		name = notInName.ReplaceAllString(strings.ToLower(path.Base(s.ID)), "-")
		name = strings.Trim(name[:min(len(name), 24)], "-")
	case manifest.Alias != "":
		name = manifest.Alias
	}
	labels, annotations := manifest.GetLabels(), manifest.GetAnnotations()
	unstructured.RemoveNestedField(manifest.Object, "metadata")
	manifest.SetName(strings.TrimPrefix(name+"-"+token, "-"))
	manifest.SetLabels(labels)
	manifest.SetAnnotations(annotations)
}
