// Package artifact moves files between a pod and the place where they are kept. It works on any [Store] and any file
// system, so a cluster and virtual time share it. The executor links it, so it imports only the standard library.
package artifact

import (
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
}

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

// IsSet reports whether the location names any storage.
func (l Location) IsSet() bool { return l.Raw != nil || l.S3 != nil || l.HTTP != nil }

// NamesContent reports whether there is something to fetch, and not only a bucket.
func (l Location) NamesContent() bool { return l.IsSet() && (l.S3 == nil || l.S3.Key != "") }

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
	switch {
	case l.Raw != nil:
		return "raw data"
	case l.S3 != nil:
		return fmt.Sprintf("s3://%s/%s", l.S3.Bucket, l.S3.Key)
	case l.HTTP == nil:
		return "no location"
	}
	address, err := url.Parse(l.HTTP.URL)
	if err != nil {
		return "an address that is no URL"
	}
	address.User, address.RawQuery, address.Fragment = nil, "", ""
	return address.String()
}
