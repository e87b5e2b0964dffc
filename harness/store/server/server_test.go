package server_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/store"
	"github.com/wfconform/wfconform/harness/store/server"
)

const token = "tkn"

var keys = server.Keys{Access: "access", Secret: "secret"}

type bench struct {
	*gomega.WithT
	ctx     context.Context
	control *server.Client
	s3      *minio.Client
	end     func()

	mutex sync.Mutex
	news  []store.News
}

func serve(t *testing.T, upstream string) *server.Client {
	served, err := server.New(t.Context(), server.Options{Keys: keys, Upstream: upstream})
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	listening := httptest.NewServer(served)
	t.Cleanup(listening.Close)
	return &server.Client{Place: store.Place{Endpoint: listening.Listener.Addr().String(), Bucket: served.Bucket()}, URL: listening.URL, HTTP: listening.Client(), Keys: keys}
}

func open(t *testing.T, control *server.Client, content scenario.Store) *bench {
	b := &bench{WithT: gomega.NewWithT(t), ctx: t.Context(), control: control}
	var play context.Context
	play, b.end = context.WithCancel(t.Context())
	see := func(news store.News) {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		b.news = append(b.news, news)
	}
	b.Expect(control.Open(play, store.Plan{Token: token, Store: content}, see, func(err error) { t.Error(err) })).To(gomega.Succeed())
	b.s3 = b.client(keys)
	return b
}

func (b *bench) client(with server.Keys) *minio.Client {
	client, err := minio.New(b.control.Place.Endpoint, &minio.Options{Creds: credentials.NewStaticV4(with.Access, with.Secret, ""), Transport: &http.Transport{}})
	b.Expect(err).NotTo(gomega.HaveOccurred())
	return client
}

func (b *bench) put(key, text string) error {
	_, err := b.s3.PutObject(b.ctx, server.Bucket, key, strings.NewReader(text), int64(len(text)), minio.PutObjectOptions{SendContentMd5: true})
	return err
}

func (b *bench) get(key string) (string, error) {
	object, err := b.s3.GetObject(b.ctx, server.Bucket, key, minio.GetObjectOptions{})
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(object)
	return string(data), err
}

func (b *bench) told() (lines []string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, news := range b.news {
		switch {
		case news.Stored != nil:
			lines = append(lines, news.Stored.String())
		case news.Request != nil:
			lines = append(lines, news.Request.String())
		default:
			lines = append(lines, news.Fault.String())
		}
	}
	return lines
}

func TestObjectsAreServedAndRecorded(t *testing.T) {
	for name, start := range map[string]func(*testing.T) *server.Client{
		"on disk":  func(t *testing.T) *server.Client { return serve(t, "") },
		"upstream": func(t *testing.T) *server.Client { return serve(t, serve(t, "").URL+"/"+server.Bucket) },
	} {
		t.Run(name, func(t *testing.T) {
			b := open(t, start(t), scenario.Store{Objects: map[string]scenario.Content{"in": {Text: "hello"}}})
			b.Expect(b.get("play-tkn/in")).To(gomega.Equal("hello"))
			b.Expect(b.put("play-tkn/in/a b+é", "x")).To(gomega.Succeed())
			b.Expect(b.put("wf-tkn/empty", "")).To(gomega.Succeed())
			b.Expect(b.put("play-other/in", "not this play's")).To(gomega.Succeed())
			var listed []string
			for object := range b.s3.ListObjects(b.ctx, server.Bucket, minio.ListObjectsOptions{Prefix: "play-tkn/", Recursive: true}) {
				b.Expect(object.Err).NotTo(gomega.HaveOccurred())
				listed = append(listed, object.Key)
			}
			b.Expect(listed).To(gomega.Equal([]string{"play-tkn/in", "play-tkn/in/a b+é"}))
			b.Expect(b.s3.RemoveObject(b.ctx, server.Bucket, "play-tkn/in", minio.RemoveObjectOptions{})).To(gomega.Succeed())
			b.Eventually(b.told).Should(gomega.Equal([]string{
				"object in stored (5 bytes)", "get in", "put in/a b+é", "object in/a b+é stored (1 bytes)",
				"put wf-tkn/empty", "object wf-tkn/empty stored (0 bytes)", "list", "delete in", "object in deleted",
			}))

			b.end()
			b.Eventually(func() string {
				_, err := b.get("wf-tkn/empty")
				return minio.ToErrorResponse(err).Code
			}).Should(gomega.Equal("NoSuchKey"))
			b.Expect(b.get("play-other/in")).To(gomega.Equal("not this play's"))
		})
	}
}

// pattern is endless content in which no two parts are alike.
type pattern struct{}

func (pattern) ReadAt(data []byte, offset int64) (int, error) {
	for i := range data {
		data[i] = byte((offset + int64(i)) % 251)
	}
	return len(data), nil
}

func TestAnUploadInPartsStaysOutOfMemory(t *testing.T) {
	const size, part = 48 << 20, 5 << 20
	b := open(t, serve(t, ""), scenario.Store{})
	_, err := b.s3.PutObject(b.ctx, server.Bucket, "play-tkn/big", io.NewSectionReader(pattern{}, 0, size), size, minio.PutObjectOptions{PartSize: part})
	b.Expect(err).NotTo(gomega.HaveOccurred())
	b.Eventually(b.told).Should(gomega.Equal([]string{"put big", "object big stored (50331648 bytes)"}))
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	b.Expect(memory.HeapAlloc).To(gomega.BeNumerically("<", size/2))

	var acrossParts minio.GetObjectOptions
	b.Expect(acrossParts.SetRange(2*part-10, 2*part+9)).To(gomega.Succeed())
	object, err := b.s3.GetObject(b.ctx, server.Bucket, "play-tkn/big", acrossParts)
	b.Expect(err).NotTo(gomega.HaveOccurred())
	wanted, _ := io.ReadAll(io.NewSectionReader(pattern{}, 2*part-10, 20))
	b.Expect(io.ReadAll(object)).To(gomega.Equal(wanted))
}

func TestWrongKeysAreRefused(t *testing.T) {
	b := open(t, serve(t, ""), scenario.Store{})
	for code, wrong := range map[string]server.Keys{"InvalidAccessKeyId": {Access: "other", Secret: keys.Secret}, "SignatureDoesNotMatch": {Access: keys.Access, Secret: "other"}} {
		b.s3 = b.client(wrong)
		b.Expect(minio.ToErrorResponse(b.put("play-tkn/a", "x")).Code).To(gomega.Equal(code))
	}
	stranger := *b.control
	stranger.Keys.Secret = "other"
	b.Expect(stranger.Order(b.ctx, token, "f", nil)).To(gomega.MatchError(gomega.ContainSubstring("403")))
	b.Expect(b.told()).To(gomega.BeEmpty())
}

func TestFaults(t *testing.T) {
	b := open(t, serve(t, ""), scenario.Store{})
	b.Expect(b.control.Order(b.ctx, token, "broken", &scenario.StoreFault{Do: scenario.FailRequest, Verb: history.StorePut, Key: "out", Times: 1})).To(gomega.Succeed())
	b.Expect(b.put("play-tkn/other", "x")).To(gomega.Succeed())
	b.Expect(minio.ToErrorResponse(b.put("play-tkn/out", "x")).Code).To(gomega.Equal("AccessDenied"))
	b.Expect(b.put("play-tkn/out", "x")).To(gomega.Succeed())

	b.Expect(b.control.Order(b.ctx, token, "held", &scenario.StoreFault{Do: scenario.HoldRequest, Verb: history.StoreGet})).To(gomega.Succeed())
	got := make(chan string, 1)
	go func() {
		text, _ := b.get("play-tkn/out")
		got <- text
	}()
	b.Eventually(b.told).Should(gomega.ContainElement(`fault "held" fired: get out`))
	b.Consistently(got, 50*time.Millisecond).ShouldNot(gomega.Receive())
	b.Expect(b.control.Order(b.ctx, token, "held", nil)).To(gomega.Succeed())
	b.Eventually(got).Should(gomega.Receive(gomega.Equal("x")))
}

func TestTheEndpointFollowsItsScript(t *testing.T) {
	b := open(t, serve(t, ""), scenario.Store{Answers: map[string][]scenario.Answer{"/report": {
		{Status: http.StatusServiceUnavailable, Times: 2}, {Content: scenario.Content{Text: "ok"}, Headers: map[string]string{"x-kind": "report"}},
	}}})
	var answers []string
	for _, path := range append(slices.Repeat([]string{"/report?n=1"}, 4), "/other") {
		response, err := b.control.HTTP.Post(b.control.Place.URL(token)+path, "text/plain", bytes.NewBufferString("sent"))
		b.Expect(err).NotTo(gomega.HaveOccurred())
		body, _ := io.ReadAll(response.Body)
		b.Expect(response.Body.Close()).To(gomega.Succeed())
		answers = append(answers, response.Status[:3]+response.Header.Get("X-Kind")+" "+string(body))
	}
	b.Expect(answers).To(gomega.Equal([]string{"503 ", "503 ", "200report ok", "200report ok", "404 Not Found"}))
	b.Eventually(b.told).Should(gomega.HaveLen(5))
	first := b.news[0].Request
	b.Expect([]string{first.String(), first.Text, first.Query["n"], first.Headers["Content-Type"]}).To(gomega.Equal([]string{"POST /report", "sent", "1", "text/plain"}))
}

func TestABadUpstreamIsNamed(t *testing.T) {
	g := gomega.NewWithT(t)
	other := serve(t, "")
	for upstream, message := range map[string]string{other.URL: "http://HOST:PORT/BUCKET", other.URL + "/absent": "no bucket absent", "http://a:b@" + other.Place.Endpoint + "/b": "without its keys"} {
		_, err := server.New(t.Context(), server.Options{Keys: keys, Upstream: upstream})
		g.Expect(err).To(gomega.MatchError(gomega.ContainSubstring(message)))
	}
}
