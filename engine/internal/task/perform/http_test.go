package perform_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/internal/expression"
	"github.com/wfconform/wfconform/engine/internal/task"
	"github.com/wfconform/wfconform/engine/internal/task/perform"
	"github.com/wfconform/wfconform/engine/internal/task/resource"
)

// host has one Secret, whose key k holds "hunter2".
type host struct {
	perform.Host
	timeout time.Duration
}

type secrets struct{ resource.Cluster }

func (secrets) Get(resource.Ref) (*resource.Object, error) {
	return &resource.Object{Object: map[string]any{"data": map[string]any{"k": "aHVudGVyMg=="}}}, nil
}

func (*host) Cluster() (resource.Cluster, error) { return secrets{}, nil }

func (*host) Evaluator() *expression.Evaluator {
	return expression.New(time.Time{}, expression.Surroundings{})
}

func (h *host) Client(timeout time.Duration, _ bool) *http.Client {
	h.timeout = timeout
	return &http.Client{}
}

func serve(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var size int
		if _, err := fmt.Sscanf(r.URL.Path, "/bytes/%d", &size); err == nil {
			_, _ = io.WriteString(w, "start"+strings.Repeat("x", size))
		} else if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
		} else {
			body, _ := io.ReadAll(r.Body)
			_, _ = fmt.Fprintf(w, "key=%s body=%x host=%s", r.Header.Get("X-Key"), body, r.Host)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func send(t *testing.T, h *host, fields string) (string, error) {
	t.Helper()
	var work task.Task
	if err := yaml.UnmarshalStrict([]byte("http: {"+fields+"}"), &work); err != nil {
		t.Fatal(err)
	}
	outcome, err := perform.Run(&work, h)
	return outcome.Result, err
}

func TestRequests(t *testing.T) {
	const secret = "headers: [{name: X-Key, valueFrom: {secretKeyRef: {name: s, key: k}}}]"
	urls := strings.NewReplacer("HOME", serve(t), "AWAY", serve(t))
	for fields, want := range map[string]string{
		"url: 'HOME?to=/next', " + secret:                                  "key=hunter2 ",
		"url: 'HOME?to=AWAY', " + secret:                                   "key= ",
		"url: HOME, method: POST, bodyFrom: {bytes: /wA=}":                 "body=ff00 ",
		"url: HOME, headers: [{name: host, value: shop.test}]":             "host=shop.test",
		"url: HOME/bytes/9000000":                                          "larger than 8 MiB",
		"url: HOME, successCondition: response.statusCode":                 "neither true nor false",
		"url: HOME, successCondition: answer.ok":                           "unknown name answer",
		"url: HOME, timeoutSeconds: 0":                                     "must be above 0",
		"url: /orders":                                                     "must start with http",
		"url: HOME, successCondition: len(request.headers) > 0, " + secret: "is false",
	} {
		if result, err := send(t, &host{}, urls.Replace(fields)); !strings.Contains(fmt.Sprint(result, err), want) {
			t.Errorf("%s gives %.80q and %v, want %q", fields, result, err, want)
		}
	}
}

func TestTheConditionSeesAllOfALongBodyWithinTheDefaultTimeout(t *testing.T) {
	h := &host{}
	result, err := send(t, h, "url: "+serve(t)+`/bytes/1000000, successCondition: 'response.body startsWith "start"'`)
	if err != nil || result != strings.Repeat("x", executor.MaxOutputBytes-1) || h.timeout != 30*time.Second {
		t.Errorf("%d bytes within %v, with the error %v", len(result), h.timeout, err)
	}
}

func TestAnErrorLeavesOutTheCredentialsInAURL(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer server.Close()
	for _, address := range []string{server.Listener.Addr().String(), "bad host"} {
		_, err := perform.Run(&task.Task{HTTP: &api.HTTP{URL: "http://hunter2@" + address + "/a?token=hunter2"}}, &host{})
		if err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the error is %v", err)
		}
	}
}
