//go:build unix

package remote_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/wfconform/wfconform/engine/internal/artifact"
	"github.com/wfconform/wfconform/engine/internal/artifact/remote"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t *testing.T, handler http.HandlerFunc) (address string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

func secrets(key artifact.SecretKey) (string, error) { return "value-of-" + key.Key, nil }

func object(address string) artifact.Location {
	return artifact.Location{S3: &artifact.S3{
		Endpoint: address, Bucket: "bucket", Key: "key", Region: "here", Insecure: new(true),
		AccessKeySecret: &artifact.SecretKey{Name: "s", Key: "id"}, SecretKeySecret: &artifact.SecretKey{Name: "s", Key: "secret"},
	}}
}

func TestNoErrorHoldsACredential(t *testing.T) {
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(http.StatusForbidden)
		_, _ = fmt.Fprintf(w, "<Error><Code>Denied</Code><Message>not for %s</Message></Error>", r.Header.Get("Authorization"))
	})
	hangsUp := serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	for _, at := range []artifact.Location{
		object(address),
		{HTTP: &artifact.HTTP{URL: "http://user:value-of-password@" + address + "/a?token=value-of-token"}},
		{HTTP: &artifact.HTTP{URL: "http://user:value-of-password@" + hangsUp + "/a?token=value-of-token"}},
		{HTTP: &artifact.HTTP{URL: "http://bad host/?token=value-of-token"}},
	} {
		store := remote.New(secrets)
		_, err := store.Open(t.Context(), at)
		if text := fmt.Sprint(at, err, store.Put(t.Context(), at, strings.NewReader("x"), 1)); err == nil || strings.Contains(text, "value-of") {
			t.Error(text)
		}
	}
}

func TestAnUploadThatARedirectDropsIsNoSuccess(t *testing.T) {
	for status, isStored := range map[int]bool{301: false, 302: false, 303: true, 307: true, 308: true} {
		address := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/old" {
				http.Redirect(w, r, "/new", status)
			}
		})
		at := artifact.Location{HTTP: &artifact.HTTP{URL: "http://" + address + "/old"}}
		if err := remote.New(secrets).Put(t.Context(), at, strings.NewReader("x"), 1); (err == nil) != isStored {
			t.Errorf("after %d, the error is %v", status, err)
		}
	}
}

func TestOnlyTheNamedKeysAreUsed(t *testing.T) {
	t.Setenv("AWS_ACCESS_KEY_ID", "ambient")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "ambient")
	seen := make(chan string, 3)
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		seen <- r.Header.Get("Authorization")
		w.WriteHeader(http.StatusNotFound)
	})
	anonymous := object(address)
	anonymous.S3.AccessKeySecret, anonymous.S3.SecretKeySecret = nil, nil
	basic := artifact.BasicAuth{UsernameSecret: &artifact.SecretKey{Name: "s", Key: "u"}, PasswordSecret: &artifact.SecretKey{Name: "s", Key: "p"}}
	for want, at := range map[string]artifact.Location{
		"": anonymous, "AWS4-HMAC-SHA256 Credential=value-of-id": object(address),
		"Basic dmFsdWUtb2YtdTp2YWx1ZS1vZi1w": {HTTP: &artifact.HTTP{URL: "http://" + address, Auth: &artifact.HTTPAuth{BasicAuth: basic}}},
	} {
		_, err := remote.New(secrets).Open(t.Context(), at)
		if got, _, _ := strings.Cut(<-seen, "/"); got != want || !errors.Is(err, artifact.ErrNotFound) {
			t.Errorf("%s was asked for with %q, not %q: %v", at, got, want, err)
		}
	}
}

func TestOnlyAPassingFaultIsTriedAgain(t *testing.T) {
	for status, want := range map[int]time.Duration{http.StatusForbidden: 0, http.StatusNotImplemented: 31 * time.Second} {
		var waited time.Duration
		store := artifact.Patient{Store: remote.New(secrets), Pause: func(_ context.Context, d time.Duration) { waited += d }}
		if _, err := store.Open(t.Context(), object(serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }))); err == nil || waited != want {
			t.Errorf("%d: waited for %s: %v", status, waited, err)
		}
	}
}

// bucketOnDisk is just enough of S3 for one unsigned object, which comes in parts of 16 MiB.
func bucketOnDisk(t *testing.T) http.HandlerFunc {
	file, err := os.Create(filepath.Join(t.TempDir(), "object"))
	check(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", `"tag"`)
		switch r.Method {
		case http.MethodPost:
			_, _ = io.WriteString(w, map[bool]string{true: "<InitiateMultipartUploadResult><UploadId>1</UploadId></InitiateMultipartUploadResult>",
				false: "<CompleteMultipartUploadResult><Bucket>bucket</Bucket></CompleteMultipartUploadResult>"}[r.URL.Query().Has("uploads")])
		case http.MethodPut:
			part := int64(1)
			_, _ = fmt.Sscan(r.URL.Query().Get("partNumber"), &part)
			_, _ = io.Copy(io.NewOffsetWriter(file, (part-1)<<24), r.Body)
		default:
			http.ServeFile(w, r, file.Name())
		}
	}
}

// peakHeap samples the heap while work runs.
func peakHeap(work func()) (peak uint64) {
	var done atomic.Bool
	go func() {
		defer done.Store(true)
		work()
	}()
	for stats := new(runtime.MemStats); !done.Load(); time.Sleep(20 * time.Millisecond) {
		runtime.GC()
		runtime.ReadMemStats(stats)
		peak = max(peak, stats.HeapAlloc)
	}
	return peak
}

func TestALargeArtifactIsStreamed(t *testing.T) {
	const size, most = 96 << 20, 12 << 20
	dir, sent := t.TempDir(), sha256.New()
	source, err := os.Create(dir + "/source")
	check(t, err)
	_, err = io.CopyN(io.MultiWriter(source, sent), rand.NewChaCha8([32]byte{}), size)
	check(t, errors.Join(err, source.Close()))
	at := object(serve(t, bucketOnDisk(t)))
	at.S3.AccessKeySecret, at.S3.SecretKeySecret = nil, nil
	mover := artifact.Mover{Store: remote.New(secrets), Files: artifact.Disk, Limits: artifact.DefaultLimits}
	peak := peakHeap(func() {
		err = errors.Join(artifact.Pack(artifact.Disk, dir+"/source", &artifact.Archive{Tar: &artifact.Tar{CompressionLevel: new(0)}}, dir+"/packed"),
			mover.Upload(t.Context(), dir+"/packed", at), mover.Download(t.Context(), at, nil, dir+"/target"))
	})
	check(t, err)
	target, err := os.Open(dir + "/target")
	check(t, err)
	arrived := sha256.New()
	_, err = io.Copy(arrived, target)
	if check(t, errors.Join(err, target.Close())); peak > most || !bytes.Equal(sent.Sum(nil), arrived.Sum(nil)) {
		t.Errorf("the heap reached %d MiB, and the content is the same: %t", peak>>20, bytes.Equal(sent.Sum(nil), arrived.Sum(nil)))
	}
}
