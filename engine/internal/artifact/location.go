// Package artifact moves files between a pod and the place where they are kept. It works on any [Store] and any file
// system, so a cluster and virtual time share it. The executor links it, so it imports only the standard library.
package artifact

import (
	"encoding/json"
	"fmt"
	"net/url"
)

// Location says where an artifact is kept. At most one of its kinds is set.
type Location struct {
	// ArchiveLogs has a meaning in a template's archiveLocation and in a repository.
	ArchiveLogs *bool `json:"archiveLogs,omitempty"`

	Raw  *Raw  `json:"raw,omitempty"`
	S3   *S3   `json:"s3,omitempty"`
	HTTP *HTTP `json:"http,omitempty"`

	// These need a cloud account or an outside host. Virtual time stubs them, and a cluster refuses them.
	Artifactory Foreign `json:"artifactory,omitempty"`
	Azure       Foreign `json:"azure,omitempty"`
	GCS         Foreign `json:"gcs,omitempty"`
	Git         Foreign `json:"git,omitempty"`
	HDFS        Foreign `json:"hdfs,omitempty"`
	OSS         Foreign `json:"oss,omitempty"`
}

// Foreign holds the fields of a kind of storage that the engine has no client for.
type Foreign map[string]json.RawMessage

// Raw is an artifact whose content is written in the workflow.
type Raw struct {
	Data string `json:"data"`
}

// S3 is an object, or a folder of them. Without an endpoint or a bucket, it is a key in the workflow's repository.
type S3 struct {
	Endpoint string `json:"endpoint,omitempty"`
	Bucket   string `json:"bucket,omitempty"`
	Key      string `json:"key,omitempty"`
	Region   string `json:"region,omitempty"`
	Insecure *bool  `json:"insecure,omitempty"`
	// AddressingStyle is path or virtual-hosted. Default: by the endpoint.
	AddressingStyle          string         `json:"addressingStyle,omitempty"`
	AccessKeySecret          *SecretKey     `json:"accessKeySecret,omitempty"`
	SecretKeySecret          *SecretKey     `json:"secretKeySecret,omitempty"`
	SessionTokenSecret       *SecretKey     `json:"sessionTokenSecret,omitempty"`
	CASecret                 *SecretKey     `json:"caSecret,omitempty"`
	CreateBucketIfNotPresent *BucketOptions `json:"createBucketIfNotPresent,omitempty"`

	// KeyFormat and KeyPrefix are a repository's. They say where a pod's artifacts go.
	KeyFormat string `json:"keyFormat,omitempty"`
	KeyPrefix string `json:"keyPrefix,omitempty"`

	// These need a cloud account.
	RoleARN           string  `json:"roleARN,omitempty"`
	UseSDKCreds       bool    `json:"useSDKCreds,omitempty"`
	EncryptionOptions Foreign `json:"encryptionOptions,omitempty"`
}

// BucketOptions are those of a bucket that is made on demand.
type BucketOptions struct {
	ObjectLocking bool `json:"objectLocking,omitempty"`
}

// HTTP is a file that GET fetches and PUT stores.
type HTTP struct {
	URL     string    `json:"url"`
	Headers []Header  `json:"headers,omitempty"`
	Auth    *HTTPAuth `json:"auth,omitempty"`
	// SaveStreamViaFile changes nothing: every upload comes from a file.
	SaveStreamViaFile bool `json:"saveStreamViaFile,omitempty"`
}

// Header is one header of a request.
type Header struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// HTTPAuth says how a request is authenticated.
type HTTPAuth struct {
	BasicAuth BasicAuth `json:"basicAuth,omitzero"`
	// These need an outside host.
	ClientCert Foreign `json:"clientCert,omitempty"`
	OAuth2     Foreign `json:"oauth2,omitempty"`
}

// BasicAuth names a user and a password.
type BasicAuth struct {
	UsernameSecret *SecretKey `json:"usernameSecret,omitempty"`
	PasswordSecret *SecretKey `json:"passwordSecret,omitempty"`
}

// SecretKey names one value of a Secret in the workflow's namespace.
type SecretKey struct {
	Name     string `json:"name,omitempty"`
	Key      string `json:"key"`
	Optional *bool  `json:"optional,omitempty"`
}

// foreign returns the kind and the fields of storage that the engine has no client for.
func (l Location) foreign() (string, Foreign) {
	kinds := []string{"artifactory", "azure", "gcs", "git", "hdfs", "oss"}
	for i, fields := range []Foreign{l.Artifactory, l.Azure, l.GCS, l.Git, l.HDFS, l.OSS} {
		if len(fields) > 0 {
			return kinds[i], fields
		}
	}
	return "", nil
}

// IsSet reports whether the location names any storage.
func (l Location) IsSet() bool {
	kind, _ := l.foreign()
	return l.Raw != nil || l.S3 != nil || l.HTTP != nil || kind != ""
}

// Unimplemented returns the path of the field that the engine has no client for, such as gcs or s3.roleARN, or "".
func (l Location) Unimplemented() string {
	switch s3, web := l.S3, l.HTTP; {
	case s3 != nil && s3.RoleARN != "":
		return "s3.roleARN"
	case s3 != nil && s3.UseSDKCreds:
		return "s3.useSDKCreds"
	case s3 != nil && len(s3.EncryptionOptions) > 0:
		return "s3.encryptionOptions"
	case web != nil && web.Auth != nil && len(web.Auth.ClientCert) > 0:
		return "http.auth.clientCert"
	case web != nil && web.Auth != nil && len(web.Auth.OAuth2) > 0:
		return "http.auth.oauth2"
	}
	kind, _ := l.foreign()
	return kind
}

// Secrets lists what a client needs to reach the location.
func (l Location) Secrets() (keys []SecretKey) {
	var named []*SecretKey
	if l.S3 != nil {
		named = append(named, l.S3.AccessKeySecret, l.S3.SecretKeySecret, l.S3.SessionTokenSecret, l.S3.CASecret)
	}
	if l.HTTP != nil && l.HTTP.Auth != nil {
		named = append(named, l.HTTP.Auth.BasicAuth.UsernameSecret, l.HTTP.Auth.BasicAuth.PasswordSecret)
	}
	for _, key := range named {
		if key != nil && key.Name != "" {
			keys = append(keys, *key)
		}
	}
	return keys
}

// String names the location for a message. It leaves out a URL's user and query, which may be credentials.
func (l Location) String() string {
	switch kind, fields := l.foreign(); {
	case l.Raw != nil:
		return "raw data"
	case l.S3 != nil:
		return fmt.Sprintf("s3://%s/%s", l.S3.Bucket, l.S3.Key)
	case l.HTTP != nil:
		return withoutCredentials(l.HTTP.URL)
	case kind != "":
		return kind + ":" + withoutCredentials(fields.text(keyFields[kind]))
	}
	return "no location"
}

// keyFields has, by foreign kind, the field that names the file.
var keyFields = map[string]string{"artifactory": "url", "azure": "blob", "gcs": "key", "git": "repo", "hdfs": "path", "oss": "key"}

func (f Foreign) text(field string) (text string) {
	_ = json.Unmarshal(f[field], &text) // a missing field is empty
	return text
}

func withoutCredentials(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return "an address that is no URL"
	}
	parsed.User, parsed.RawQuery, parsed.Fragment = nil, "", ""
	return parsed.String()
}
