package simulation

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/store"
)

var place = store.Place{Endpoint: world.RepositoryEndpoint, Bucket: world.RepositoryBucket}

// remote is the harness's store as the world's pods reach it. It serves nothing until a play opens it.
type remote struct {
	stage   *Stage
	session *store.Session
	url     string
	objects map[string][]byte
}

// OpenStore implements play.Store.
func (s *Stage) OpenStore(_ context.Context, plan store.Plan) (store.Place, error) {
	r := &s.remote
	r.stage, r.url, r.objects = s, place.URL(plan.Token), map[string][]byte{}
	r.session = store.NewSession(plan, func(news store.News) {
		observation := play.Observed(news)
		observation.At = s.Now()
		s.pending = append(s.pending, pending{news: &observation})
	})
	return place, plan.Seed(func(key string, data []byte) error {
		r.put(key, data)
		return nil
	})
}

// DisturbStore implements play.Store.
func (s *Stage) DisturbStore(_ context.Context, name string, fault scenario.StoreFault) error {
	s.remote.session.Disturb(name, fault)
	return nil
}

// LiftStoreFault implements play.Store.
func (s *Stage) LiftStoreFault(_ context.Context, name string) error {
	s.remote.session.Lift(name)
	return nil
}

func (r *remote) put(key string, data []byte) {
	r.objects[key] = slices.Clone(data)
	r.session.Wrote(key, store.Describe(int64(len(data)), data))
}

func (r *remote) S3(request world.S3Request, reply func(world.S3Reply)) bool {
	if r.session == nil || request.Endpoint != place.Endpoint {
		return false
	}
	if request.Bucket != place.Bucket {
		reply(world.S3Reply{Err: fmt.Errorf("the bucket %s does not exist", request.Bucket)})
		return true
	}
	r.session.Admit(history.Request{Verb: history.StoreVerb(request.Verb), Key: request.Key}, func(refusal int) {
		if refusal != 0 {
			reply(world.S3Reply{Err: fmt.Errorf("the store answered %d %s", refusal, http.StatusText(refusal)), Status: refusal})
		} else {
			reply(r.serve(request))
		}
	})
	return true
}

func (r *remote) serve(request world.S3Request) world.S3Reply {
	switch request.Verb {
	case world.S3Put:
		r.put(request.Key, request.Data)
	case world.S3Delete:
		delete(r.objects, request.Key)
		r.session.Removed(request.Key)
	case world.S3Get:
		data, exists := r.objects[request.Key]
		return world.S3Reply{Data: data, Missing: !exists}
	case world.S3List:
		return world.S3Reply{Keys: slices.DeleteFunc(slices.Sorted(maps.Keys(r.objects)), func(key string) bool { return !strings.HasPrefix(key, request.Key) })}
	}
	return world.S3Reply{}
}

func (r *remote) HTTP(request world.HTTPRequest, reply func(world.HTTPReply)) bool {
	rest, isOurs := strings.CutPrefix(request.URL, r.url)
	if r.session == nil || !isOurs {
		return false
	}
	address, err := url.Parse(rest)
	if err != nil {
		reply(world.HTTPReply{Status: http.StatusBadRequest})
		return true
	}
	r.session.Admit(store.HTTPRequest(request.Method, address.Path, address.Query(), request.Header, request.Body), func(refusal int) {
		answer := r.session.Answer(address.Path, refusal)
		r.stage.World.After(answer.Delay+answer.Pause, func() { reply(world.HTTPReply{Status: answer.Status, Header: answer.Header, Body: answer.Body}) })
	})
	return true
}
