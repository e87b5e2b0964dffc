package run

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/terminal"
)

// progress tells the user how a run is going, in plain lines that suit a CI log as well as a terminal.
type progress struct {
	out io.Writer

	mutex       sync.Mutex
	done, total int
	lastLine    time.Time
}

func (p *progress) say(text string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.print(text)
}

func (p *progress) print(text string) {
	p.lastLine = time.Now()
	_, _ = fmt.Fprintln(p.out, terminal.Safe(text))
}

func (p *progress) finished(entry reports.Scenario) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.done++
	p.print(fmt.Sprintf("[%*d/%d] %s", len(fmt.Sprint(p.total)), p.done, p.total, entry.Line()))
}

// start names the scenarios being played after each long silence, until the function that it returns is called.
func (p *progress) start(total int, isWarm bool, playing func() []string) func() {
	const silence, mostNamed = 15 * time.Second, 4
	p.done, p.total = 0, total
	news := "the canary ran"
	if isWarm {
		news = "the engine still runs"
	}
	p.say(fmt.Sprintf("%s; scenarios to play: %d", news, total))
	stop := make(chan struct{})
	go func() {
		for tick := time.Tick(time.Second); ; {
			select {
			case <-stop:
				return
			case <-tick:
			}
			ids := playing()
			if len(ids) > mostNamed {
				ids = append(ids[:mostNamed], fmt.Sprintf("and %d more", len(ids)-mostNamed))
			}
			p.mutex.Lock()
			if time.Since(p.lastLine) > silence && len(ids) > 0 {
				p.print("still playing " + strings.Join(ids, ", "))
			}
			p.mutex.Unlock()
		}
	}()
	return func() { close(stop) }
}
