package history

import (
	"fmt"
	"strings"
)

// StoreVerb is a kind of request to the harness's store.
type StoreVerb string

// The first four are S3's. StoreHTTP is any request to the HTTP endpoint.
const (
	StorePut    StoreVerb = "put"
	StoreGet    StoreVerb = "get"
	StoreList   StoreVerb = "list"
	StoreDelete StoreVerb = "delete"
	StoreHTTP   StoreVerb = "http"
)

// Stored says that an object was written to the store, or deleted.
type Stored struct {
	// Folder is the play's own, with its slash, if the object lies there. Key is the rest of the key.
	Folder  string `json:"folder,omitempty"`
	Key     string `json:"key"`
	Deleted bool   `json:"deleted,omitempty"`
	Size    int64  `json:"size,omitempty"`
	// Text is the content of a small object that is text.
	Text *string `json:"text,omitempty"`
	// Format is tgz, tar or zip for a small archive. Files then has the text of each file, by its path.
	Format string            `json:"format,omitempty"`
	Files  map[string]string `json:"files,omitempty"`
}

func (s *Stored) String() string {
	if s.Deleted {
		return fmt.Sprintf("object %s deleted", s.Key)
	}
	return fmt.Sprintf("object %s stored (%d bytes)", s.Key, s.Size)
}

// Request is the arrival of a request at the store, whatever its answer.
type Request struct {
	Verb StoreVerb `json:"verb"`
	// Key is an object's, without the play's folder, or the path below the play's URL.
	Key string `json:"key"`
	// The rest is for the HTTP endpoint. Several values of one name are joined by commas.
	Method  string            `json:"method,omitempty"`
	Query   map[string]string `json:"query,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`
	Text    string            `json:"text,omitempty"`
}

func (r *Request) String() string {
	if r.Verb == StoreHTTP {
		return r.Method + " " + r.Key
	}
	return strings.TrimSpace(fmt.Sprintf("%s %s", r.Verb, r.Key))
}
