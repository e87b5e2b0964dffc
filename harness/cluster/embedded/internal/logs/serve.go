package logs

import (
	"errors"
	"io"
	"math"
	"net/http"
	"strconv"
	"time"
)

// ServeHTTP answers a request with the parameters of PodLogOptions, which the API server has validated.
func (b *Buffer) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	number := func(name string) (int64, bool) {
		n, err := strconv.ParseInt(request.FormValue(name), 10, 64)
		return n, err == nil
	}
	query := Query{Follow: request.FormValue("follow") == "true", Timestamps: request.FormValue("timestamps") == "true"}
	if lines, ok := number("tailLines"); ok {
		query.Tail = &lines
	}
	if since, err := time.Parse(time.RFC3339, request.FormValue("sinceTime")); err == nil {
		query.Since = since
	}
	if seconds, ok := number("sinceSeconds"); ok {
		query.Since = time.Now().Add(-time.Duration(seconds) * time.Second)
	}
	out := &response{w: w, left: math.MaxInt64}
	if limit, ok := number("limitBytes"); ok {
		out.left = max(limit, 0)
	}
	w.Header().Set("Content-Type", "text/plain")
	// An error means that the client has gone, or has had all that it asked for.
	_ = b.Copy(request.Context(), out, query)
}

// response sends each write at once, up to a number of bytes.
type response struct {
	w    http.ResponseWriter
	left int64
}

func (r *response) Write(p []byte) (int, error) {
	n, err := r.w.Write(p[:min(int64(len(p)), r.left)])
	if r.left -= int64(n); r.left == 0 {
		err = io.EOF
	}
	return n, errors.Join(err, http.NewResponseController(r.w).Flush())
}
