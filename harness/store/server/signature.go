package server

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"regexp"
	"strings"

	"github.com/minio/minio-go/v7/pkg/s3utils"
)

var authorization = regexp.MustCompile(`^AWS4-HMAC-SHA256 Credential=([^/]*)/([^,]*), ?SignedHeaders=([^,]*), ?Signature=(\w+)$`)

// check verifies a request's signature of version 4, which gofakes3 does not, and returns S3's code for what is wrong, or "".
// It takes the hash of the body on trust.
func (k Keys) check(r *http.Request) string {
	parts := authorization.FindStringSubmatch(r.Header.Get("Authorization"))
	if parts == nil {
		return "AccessDenied"
	}
	access, scope, signed, signature := parts[1], parts[2], parts[3], parts[4]
	if access != k.Access {
		return "InvalidAccessKeyId"
	}
	key := []byte("AWS4" + k.Secret)
	for part := range strings.SplitSeq(scope, "/") {
		key = sign(key, part)
	}
	digest := sha256.Sum256([]byte(canonical(r, signed)))
	text := strings.Join([]string{"AWS4-HMAC-SHA256", r.Header.Get("X-Amz-Date"), scope, hex.EncodeToString(digest[:])}, "\n")
	if !hmac.Equal([]byte(hex.EncodeToString(sign(key, text))), []byte(signature)) {
		return "SignatureDoesNotMatch"
	}
	return ""
}

func canonical(r *http.Request, signed string) string {
	var headers strings.Builder
	for name := range strings.SplitSeq(signed, ";") {
		value := strings.Join(r.Header.Values(name), ",")
		if name == "host" {
			value = r.Host
		}
		headers.WriteString(name + ":" + strings.Join(strings.Fields(value), " ") + "\n")
	}
	query := strings.ReplaceAll(r.URL.Query().Encode(), "+", "%20")
	return strings.Join([]string{r.Method, s3utils.EncodePath(r.URL.Path), query, headers.String(), signed, r.Header.Get("X-Amz-Content-Sha256")}, "\n")
}

func sign(key []byte, text string) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(text))
	return mac.Sum(nil)
}
