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
	// newsOnly leaves out the scenarios that fare as in the earlier runs, so that a nightly log starts with what does not.
	newsOnly bool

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
	if p.done++; p.newsOnly && !entry.News.Is(reports.New, reports.NotJudged) {
		return
	}
	p.print(fmt.Sprintf("[%*d/%d] %s", len(fmt.Sprint(p.total)), p.done, p.total, entry.Line()))
}

// start names the scenarios being played after each long silence, until the function that it returns is called.
func (p *progress) start(total int, isWarm bool, playing func() []string) func() {
	const mostNamed = 4
	p.done, p.total = 0, total
	began, silence, told := "the canary ran", 15*time.Second, ""
	if isWarm {
		began = "the engine still runs"
	}
	if p.newsOnly {
		silence, told = time.Minute, "; only the news is shown"
	}
	p.say(fmt.Sprintf("%s; scenarios to play: %d%s", began, total, told))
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
				p.print(fmt.Sprintf("still playing %s; %d of %d are done", strings.Join(ids, ", "), p.done, total))
			}
			p.mutex.Unlock()
		}
	}()
	return func() { close(stop) }
}
