package reports_test

import (
	"bufio"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onsi/gomega"
)

// chromiumSetting names the browser's program, where it is not on PATH under a usual name.
const chromiumSetting = "WFCONFORM_CHROMIUM"

func findChromium(t *testing.T) string {
	if runtime.GOOS == "windows" {
		t.Skip("Chromium's debugging pipe needs Unix")
	}
	if program := os.Getenv(chromiumSetting); program != "" {
		return program
	}
	for _, name := range []string{"chromium", "google-chrome", "chromium-browser"} {
		if program, err := exec.LookPath(name); err == nil {
			return program
		}
	}
	t.Skip("needs Chromium: put chromium on PATH, or set " + chromiumSetting)
	return ""
}

// browser speaks the DevTools protocol over a pipe, which takes no library: JSON messages, each ended by a zero byte.
type browser struct {
	commands, replies *os.File
	reader            *bufio.Reader
	lastID            int
}

type message struct {
	ID        int             `json:"id,omitempty"`
	SessionID string          `json:"sessionId,omitempty"`
	Method    string          `json:"method,omitempty"`
	Params    json.RawMessage `json:"params,omitempty"`
	Result    json.RawMessage `json:"result,omitempty"`
	Error     json.RawMessage `json:"error,omitempty"`
}

type params map[string]any

func startChromium(t *testing.T) *browser {
	g := gomega.NewWithT(t)
	command := exec.Command(findChromium(t), "--headless", "--remote-debugging-pipe", "--user-data-dir="+t.TempDir(),
		"--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--host-resolver-rules=MAP * ~NOTFOUND")
	if os.Geteuid() == 0 {
		// Chromium will not start as root with its sandbox.
		command.Args = append(command.Args, "--no-sandbox")
	}
	itsInput, commands, err := os.Pipe()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	replies, itsOutput, err := os.Pipe()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	// Wait returns only when this is closed, and so when the helper processes have left the profile alone too.
	var log strings.Builder
	command.ExtraFiles, command.Stderr, command.WaitDelay = []*os.File{itsInput, itsOutput}, &log, 10*time.Second
	g.Expect(command.Start()).To(gomega.Succeed())
	_, _ = itsInput.Close(), itsOutput.Close()
	t.Cleanup(func() {
		// It quits when the pipe closes.
		_, _ = commands.Close(), replies.Close()
		defer time.AfterFunc(30*time.Second, func() { _ = command.Process.Kill() }).Stop()
		if _ = command.Wait(); !command.ProcessState.Success() && t.Failed() {
			t.Logf("Chromium said:\n%s", &log)
		}
	})
	return &browser{commands: commands, replies: replies, reader: bufio.NewReader(replies)}
}

// tab is a page in the browser, and the events that it has raised.
type tab struct {
	gomega.Gomega
	*browser
	session string
	events  []message
}

// open loads a file in a new tab, after the commands in setup.
func (b *browser) open(t *testing.T, file string, setup map[string]params) *tab {
	p := &tab{Gomega: gomega.NewWithT(t), browser: b}
	var made struct{ TargetID, SessionID string }
	p.call("Target.createTarget", params{"url": "about:blank"}, &made)
	p.call("Target.attachToTarget", params{"targetId": made.TargetID, "flatten": true}, &made)
	p.session = made.SessionID
	for _, domain := range []string{"Page", "Network", "Runtime", "Log"} {
		p.call(domain+".enable", nil, nil)
	}
	for method, with := range setup {
		p.call(method, with, nil)
	}
	p.call("Page.navigate", params{"url": (&url.URL{Scheme: "file", Path: file}).String()}, nil)
	p.eventually(`location.protocol + document.readyState`).Should(gomega.Equal("file:complete"))
	return p
}

func (p *tab) call(method string, with params, result any) {
	p.lastID++
	encoded, err := json.Marshal(params{"id": p.lastID, "sessionId": p.session, "method": method, "params": with})
	p.Expect(err).NotTo(gomega.HaveOccurred())
	p.Expect(p.commands.Write(append(encoded, 0))).Error().NotTo(gomega.HaveOccurred())
	p.Expect(p.replies.SetReadDeadline(time.Now().Add(2 * time.Minute))).To(gomega.Succeed())
	for {
		data, err := p.reader.ReadBytes(0)
		p.Expect(err).NotTo(gomega.HaveOccurred(), method)
		var reply message
		p.Expect(json.Unmarshal(data[:len(data)-1], &reply)).To(gomega.Succeed())
		if reply.ID == p.lastID {
			p.Expect(string(reply.Error)).To(gomega.BeEmpty(), method)
			p.Expect(json.Unmarshal(reply.Result, &result)).To(gomega.Succeed())
			return
		} else if reply.SessionID == p.session {
			p.events = append(p.events, reply)
		}
	}
}

// value evaluates JavaScript, in which $$ lists the visible elements that a selector matches.
func (p *tab) value(expression string) any {
	var reply struct {
		Result           struct{ Value any }
		ExceptionDetails json.RawMessage
	}
	const helper = `const $$ = selector => [...document.querySelectorAll(selector)].filter(element => element.checkVisibility());`
	p.call("Runtime.evaluate", params{"expression": "{" + helper + expression + "}", "returnByValue": true}, &reply)
	p.Expect(string(reply.ExceptionDetails)).To(gomega.BeEmpty(), expression)
	return reply.Result.Value
}

func (p *tab) eventually(expression string) gomega.AsyncAssertion {
	return p.Eventually(func() any { return p.value(expression) }, time.Minute, 20*time.Millisecond)
}

// press sends real key events. A key is a character, or one of a few names.
func (p *tab) press(keys ...string) {
	for _, key := range keys {
		text, code := key, map[string]int{"Tab": 9, "Enter": 13}[key]
		if code != 0 {
			text = string(rune(code))
		}
		for _, half := range []string{"keyDown", "keyUp"} {
			p.call("Input.dispatchKeyEvent", params{"type": half, "key": key, "text": text, "windowsVirtualKeyCode": code}, nil)
		}
	}
}

// raised lists the parameters of the events of these kinds.
func (p *tab) raised(methods ...string) []string {
	var found []string
	for _, event := range p.events {
		if slices.Contains(methods, event.Method) {
			found = append(found, string(event.Params))
		}
	}
	return found
}
