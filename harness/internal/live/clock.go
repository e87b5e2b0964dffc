package live

import (
	"context"
	"math"
	"net/http"
	"time"

	"k8s.io/client-go/rest"
)

// measureClock finds by how much, at most, the API server's clock leads ours. Its
// Date header has whole seconds, so the server is asked until the second turns.
func (c *connection) measureClock(ctx context.Context) (time.Duration, error) {
	const between, longest = 20 * time.Millisecond, 3 * time.Second
	client, err := rest.HTTPClientFor(c.config)
	if err != nil {
		return 0, err
	}
	url := c.clients.Discovery().RESTClient().Get().AbsPath("/version").URL().String()
	lead := time.Duration(math.MaxInt64)
	var previous time.Time
	for start := time.Now(); time.Since(start) < longest; sleep(ctx, between) {
		asked := time.Now()
		date, err := serverDate(ctx, client, url)
		if err != nil {
			return 0, err
		}
		// When we asked, the server's clock had not reached the second after its answer.
		lead = min(lead, date.Add(time.Second).Sub(asked))
		if !previous.IsZero() && date.After(previous) {
			break
		}
		previous = date
	}
	return lead, nil
}

func serverDate(ctx context.Context, client *http.Client, url string) (time.Time, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return time.Time{}, err
	}
	response, err := client.Do(request)
	if err != nil {
		return time.Time{}, err
	}
	_ = response.Body.Close()
	return http.ParseTime(response.Header.Get("Date"))
}
