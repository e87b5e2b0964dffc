package world

// Where the default artifact repository of every world is.
const (
	RepositoryEndpoint = "store.simulated:9000"
	RepositoryBucket   = "wfconform"
)

// provided are the objects that a world has unless Create stores one of that name: a default artifact repository, and its keys.
var provided = map[objectKey][]byte{
	{"ConfigMap", "artifact-repositories"}: []byte(`{
		"apiVersion": "v1", "kind": "ConfigMap",
		"metadata": {"name": "artifact-repositories", "annotations": {"workflows.argoproj.io/default-artifact-repository": "default"}},
		"data": {"default": "s3: {endpoint: '` + RepositoryEndpoint + `', bucket: ` + RepositoryBucket + `, insecure: true, region: us-east-1, ` +
		`accessKeySecret: {name: wfconform-store, key: accessKey}, secretKeySecret: {name: wfconform-store, key: secretKey}}"}
	}`),
	{"Secret", "wfconform-store"}: []byte(`{
		"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "wfconform-store"},
		"data": {"accessKey": "c2ltdWxhdGVk", "secretKey": "c2ltdWxhdGVk"}
	}`),
}

// manifest is that of a stored or provided object, or nil.
func (w *World) manifest(key objectKey) []byte {
	if manifest := w.objects[key]; manifest != nil {
		return manifest
	}
	return provided[key]
}
