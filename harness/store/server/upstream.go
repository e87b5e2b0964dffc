package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/wfconform/wfconform/harness/history"
)

// Region is that of the default artifact repository.
const Region = "us-east-1"

// upstream is a real S3 server. It gets each request as the client signed it, and so with our address as its Host.
type upstream struct {
	http.Handler
	client *minio.Client
	bucket string
}

func newUpstream(ctx context.Context, options Options, spoil func(error)) (*upstream, error) {
	address, err := url.Parse(options.Upstream)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.User != nil || strings.Count(address.Path, "/") != 1 || address.Path == "/" {
		return nil, errors.New("write the S3 server as http://HOST:PORT/BUCKET, without its keys")
	}
	transport := &http.Transport{DisableCompression: true}
	u := &upstream{bucket: address.Path[1:]}
	u.client, err = minio.New(address.Host, &minio.Options{
		Creds: credentials.NewStaticV4(options.Keys.Access, options.Keys.Secret, ""), Secure: address.Scheme == "https",
		Region: Region, BucketLookup: minio.BucketLookupPath, Transport: transport, MaxRetries: 2,
	})
	if err != nil {
		return nil, err
	}
	u.Handler = &httputil.ReverseProxy{
		Transport: transport,
		Rewrite:   func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = address.Scheme, address.Host },
		ErrorHandler: func(w http.ResponseWriter, r *http.Request, err error) {
			if failed, isNetwork := errors.AsType[*net.OpError](err); isNetwork && failed.Op == "dial" && r.Context().Err() == nil {
				spoil(err)
			}
			w.WriteHeader(http.StatusBadGateway)
		},
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	if exists, err := u.client.BucketExists(ctx, u.bucket); err != nil {
		return nil, fmt.Errorf("reach the S3 server: %w", err)
	} else if !exists {
		return nil, fmt.Errorf("the S3 server has no bucket %s", u.bucket)
	}
	return u, nil
}

func (u *upstream) put(ctx context.Context, key string, data []byte) error {
	_, err := u.client.PutObject(ctx, u.bucket, key, bytes.NewReader(data), int64(len(data)), minio.PutObjectOptions{})
	return err
}

func (u *upstream) look(ctx context.Context, key string) (*history.Stored, error) {
	// A server with real folders shows one as an empty object, even after its files have gone.
	if strings.HasSuffix(key, "/") {
		return nil, nil
	}
	content, info, _, err := minio.Core{Client: u.client}.GetObject(ctx, u.bucket, key, minio.GetObjectOptions{})
	if minio.ToErrorResponse(err).StatusCode == http.StatusNotFound {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return describe(info.Size, content)
}

func (u *upstream) remove(ctx context.Context, key string) error {
	return u.client.RemoveObject(ctx, u.bucket, key, minio.RemoveObjectOptions{})
}
