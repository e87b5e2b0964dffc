package images

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"

	"github.com/wfconform/wfconform/harness/format"
)

// transferLimit only turns a stalled download into an error.
const transferLimit = 30 * time.Minute

var platform = v1.Platform{OS: "linux", Architecture: runtime.GOARCH}

func newTransport() *http.Transport {
	t := http.DefaultTransport.(*http.Transport).Clone()
	t.ResponseHeaderTimeout = time.Minute
	return t
}

// pull always asks what the name stands for now. Only if the registry does not answer will its last answer do.
func (s *Store) pull(ctx context.Context, fullName string) (Image, error) {
	address, isMirrored := s.Mirrors.Image(fullName)
	var options []name.Option
	if strings.HasPrefix(address, "http://") {
		options = append(options, name.Insecure)
	}
	ref, err := name.ParseReference(withoutScheme(address), options...)
	if err != nil {
		return Image{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, transferLimit)
	defer cancel()
	record := s.entryFor("name", ref.Name())
	found, err := remote.Get(ref, remote.WithContext(ctx), remote.WithPlatform(platform),
		remote.WithAuthFromKeychain(authn.DefaultKeychain), remote.WithTransport(newTransport()))
	if err != nil {
		if last, isCached := s.recall(record); isCached && ctx.Err() == nil && !isRefusal(err) {
			s.say("%s does not answer, so the run takes the image %s from the cache", ref.Context().RegistryStr(), fullName)
			return last, nil
		}
		return Image{}, explain(ref, err)
	}
	if last, isCached := s.recall(record); isCached && last.Digest == found.Digest.String() {
		return last, nil
	}
	if isMirrored {
		s.say("pulling the image %s from its mirror", fullName)
	} else {
		s.say("pulling the image %s", fullName)
	}
	image, err := s.download(ctx, found)
	if err != nil {
		return Image{}, err
	}
	image.Digest = found.Digest.String()
	return image, s.record(record, strings.NewReader(filepath.Base(image.Folder)+" "+image.Digest))
}

func (s *Store) download(ctx context.Context, found *remote.Descriptor) (Image, error) {
	image, err := found.Image()
	if err != nil {
		return Image{}, err
	}
	manifest, err := image.Manifest()
	if err != nil {
		return Image{}, err
	}
	var size int64
	for _, layer := range manifest.Layers {
		size += min(max(layer.Size, 0), maxBytes+1)
	}
	if size > maxBytes || manifest.Config.Size > format.MaxBytes {
		return Image{}, errTooLarge
	}
	return s.put(ctx, image)
}

// isRefusal tells a registry that says no from one that is out of reach, broken or busy.
func isRefusal(err error) bool {
	answer, isAnswer := errors.AsType[*transport.Error](err)
	return isAnswer && answer.StatusCode < http.StatusInternalServerError && answer.StatusCode != http.StatusTooManyRequests
}

func explain(ref name.Reference, err error) error {
	registry := ref.Context().RegistryStr()
	if isRefusal(err) {
		return fmt.Errorf("%s does not have it, or wants a `docker login`: %w", registry, err)
	}
	return fmt.Errorf("%s does not answer, and %s can name a mirror: %w", registry, MirrorVariable, err)
}

func (s *Store) entryFor(kind, key string) string {
	return filepath.Join(s.Dir, fmt.Sprintf("%s-%x", kind, sha256.Sum256([]byte(key))))
}

func (s *Store) recall(record string) (Image, bool) {
	text, _ := os.ReadFile(record)
	id, digest, isWhole := strings.Cut(string(text), " ")
	image := Image{Folder: filepath.Join(s.Dir, filepath.Base(id)), Digest: digest}
	return image, isWhole && use(record) && use(image.Folder)
}
