package simulate

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// outsideStore describes a kind of storage that the engine has no client for.
type outsideStore struct {
	// place and key are the fields that name where it is, and the file in it.
	place, key string
}

var outsideStores = map[string]outsideStore{
	"artifactory": {"repoURL", "url"}, "azure": {"container", "blob"}, "gcs": {"bucket", "key"},
	"git": {"repo", "repo"}, "hdfs": {"addresses", "path"}, "oss": {"bucket", "key"},
}

// cloudFields need an account or a host besides the store.
var cloudFields = [][]string{{"s3", "roleARN"}, {"s3", "useSDKCreds"}, {"s3", "encryptionOptions"}, {"http", "auth", "clientCert"}, {"http", "auth", "oauth2"}}

const defaultRepositories = "artifact-repositories"

// standInStorage turns storage that the engine would refuse into a bucket that the simulation does not hold.
func (r *request) standInStorage(specs []object) {
	repositories, replaced := []string{}, map[string]bool{}
	for _, spec := range specs {
		eachLocation(spec, func(location object) { standInLocation(location, false, replaced) })
		ref, hasRef := spec["artifactRepositoryRef"].(object)
		name, _ := ref["configMap"].(string)
		if name = cmp.Or(name, defaultRepositories); hasRef && !r.givesConfigMap(name) {
			delete(spec, "artifactRepositoryRef")
			r.notes = append(r.notes, "the ConfigMap "+name+" of spec.artifactRepositoryRef was not given, so the default repository stands in")
		}
		repositories = append(repositories, name)
	}
	for _, manifest := range r.manifests {
		if manifest.GetKind() == "ConfigMap" && slices.Contains(repositories, manifest.GetName()) {
			standInRepositories(manifest.Object["data"], replaced)
		}
	}
	for _, field := range slices.Sorted(maps.Keys(replaced)) {
		r.notes = append(r.notes, field+" is accepted only in a simulation: what is saved there is kept in memory, and anything else in it is assumed")
	}
}

func (r *request) givesConfigMap(name string) bool {
	for _, manifest := range r.manifests {
		if manifest.GetKind() == "ConfigMap" && manifest.GetName() == name {
			return true
		}
	}
	return false
}

// eachLocation does not look into values that are the user's own data.
func eachLocation(part any, visit func(object)) {
	for _, fields := range objects(part) {
		for name, value := range fields {
			switch name {
			case "artifacts", "archiveLocation", "artifactPaths":
				for _, location := range objects(value) {
					visit(location)
				}
			case "parameters", "withItems":
			default:
				eachLocation(value, visit)
			}
		}
	}
}

func standInRepositories(data any, replaced map[string]bool) {
	for _, entries := range objects(data) {
		for key, value := range entries {
			var repository object
			if text, _ := value.(string); yaml.Unmarshal([]byte(text), &repository) == nil && standInLocation(repository, true, replaced) {
				encoded, _ := json.Marshal(repository) // It was decoded from YAML.
				entries[key] = string(encoded)
			}
		}
	}
}

// standInLocation reports whether it changed anything.
func standInLocation(location object, isRepository bool, replaced map[string]bool) (changed bool) {
	for kind, store := range outsideStores {
		fields, _ := location[kind].(object)
		if len(fields) == 0 {
			continue
		}
		s3 := object{}
		if key, ok := fields[store.key].(string); ok && !isRepository {
			s3["key"] = key
		}
		if format, ok := fields["keyFormat"].(string); ok {
			s3["keyFormat"] = format
		}
		// With nothing but a key, it is in the workflow's repository.
		if fields[store.place] != nil || isRepository || kind == "artifactory" {
			s3["endpoint"], s3["bucket"] = kind, kind
			if bucket, _ := fields[store.place].(string); bucket != "" && store.place != store.key {
				s3["bucket"] = bucket
			}
		}
		delete(location, kind)
		location["s3"], replaced[kind], changed = s3, true, true
	}
	for _, path := range cloudFields {
		if value, found, _ := unstructured.NestedFieldNoCopy(location, path...); found && value != false && value != "" {
			unstructured.RemoveNestedField(location, path...)
			replaced[path[0]+"."+path[len(path)-1]], changed = true, true
		}
	}
	return changed
}
