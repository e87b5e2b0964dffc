package remote

import (
	"context"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net"
	"path"
	"slices"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/wfconform/wfconform/engine/internal/artifact"
)

var addressingStyles = map[string]minio.BucketLookupType{"": minio.BucketLookupAuto, "path": minio.BucketLookupPath, "virtual-hosted": minio.BucketLookupDNS}

func (s *store) client(at *artifact.S3) (*minio.Client, error) {
	if at == nil {
		return nil, errNotS3
	}
	bucket := *at
	bucket.Key = ""
	id, _ := json.Marshal(bucket) // It is plain data.
	if client := s.clients[string(id)]; client != nil {
		return client, nil
	}
	client, err := s.newClient(at)
	s.clients[string(id)] = client
	return client, err
}

func (s *store) newClient(at *artifact.S3) (*minio.Client, error) {
	style, ok := addressingStyles[at.AddressingStyle]
	if !ok {
		return nil, fmt.Errorf("s3.addressingStyle '%s' is neither path nor virtual-hosted", at.AddressingStyle)
	}
	secrets, err := s.read(at.AccessKeySecret, at.SecretKeySecret, at.SessionTokenSecret, at.CASecret)
	if err != nil {
		return nil, err
	}
	secure := at.Insecure == nil || !*at.Insecure
	transport, err := minio.DefaultTransport(secure)
	if err != nil {
		return nil, err
	}
	if authority := secrets[3]; secure && authority != "" {
		transport.TLSClientConfig.RootCAs = x509.NewCertPool()
		if !transport.TLSClientConfig.RootCAs.AppendCertsFromPEM([]byte(authority)) {
			return nil, errors.New("s3.caSecret holds no certificate")
		}
	}
	return minio.New(at.Endpoint, &minio.Options{
		Creds: credentials.NewStaticV4(secrets[0], secrets[1], secrets[2]), Secure: secure, Transport: transport, Region: at.Region, BucketLookup: style,
		MaxRetries: 3, // for the parts of a large object; artifact.Patient outlasts a longer fault
	})
}

// classify marks the errors that are worth another try.
func classify(err error) error {
	if _, isNetwork := errors.AsType[*net.OpError](err); isNetwork || artifact.IsPassing(minio.ToErrorResponse(err).StatusCode) {
		return artifact.PassingError{Err: err}
	}
	return err
}

func (s *store) getObject(ctx context.Context, at *artifact.S3) (io.ReadCloser, error) {
	client, err := s.client(at)
	if err != nil {
		return nil, err
	}
	content, info, _, err := minio.Core{Client: client}.GetObject(ctx, at.Bucket, at.Key, minio.GetObjectOptions{})
	if err == nil && info.Size == 0 {
		// SeaweedFS answers a GET of a folder with an empty object. Only HEAD tells the two apart.
		_ = content.Close() // not read
		content = io.NopCloser(io.MultiReader())
		_, err = client.StatObject(ctx, at.Bucket, at.Key, minio.StatObjectOptions{})
	}
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		return nil, artifact.ErrNotFound
	}
	return content, err
}

// putObject sends the parts of a large object straight from the file, so it holds none of them in memory.
func (s *store) putObject(ctx context.Context, at *artifact.S3, content *io.SectionReader) error {
	client, err := s.client(at)
	if err != nil {
		return err
	}
	put := func() error {
		options := minio.PutObjectOptions{ContentType: mime.TypeByExtension(path.Ext(at.Key))}
		_, err := client.PutObject(ctx, at.Bucket, at.Key, io.NewSectionReader(content, 0, content.Size()), content.Size(), options)
		return err
	}
	if err = put(); at.CreateBucketIfNotPresent == nil || minio.ToErrorResponse(err).Code != minio.NoSuchBucket {
		return err
	}
	err = client.MakeBucket(ctx, at.Bucket, minio.MakeBucketOptions{Region: at.Region, ObjectLocking: at.CreateBucketIfNotPresent.ObjectLocking})
	if code := minio.ToErrorResponse(err).Code; err != nil && code != minio.BucketAlreadyOwnedByYou && code != minio.BucketAlreadyExists {
		return fmt.Errorf("making the bucket: %w", err)
	}
	return put()
}

func (s *store) listObjects(ctx context.Context, at *artifact.S3) (keys []string, _ error) {
	client, err := s.client(at)
	if err != nil {
		return nil, err
	}
	for object := range client.ListObjectsIter(ctx, at.Bucket, minio.ListObjectsOptions{Prefix: at.Key, Recursive: true}) {
		if object.Err != nil {
			return nil, object.Err
		}
		keys = append(keys, object.Key)
	}
	slices.Sort(keys)
	return keys, ctx.Err() // A listing that is cancelled just stops.
}

func (s *store) removeObject(ctx context.Context, at *artifact.S3) error {
	client, err := s.client(at)
	if err != nil {
		return err
	}
	if err = client.RemoveObject(ctx, at.Bucket, at.Key, minio.RemoveObjectOptions{}); minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		return nil
	}
	return err
}
