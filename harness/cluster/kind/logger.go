package kind

import (
	"fmt"
	"io"
	"strings"
	"sync"

	"sigs.k8s.io/kind/pkg/log"
)

// logger passes kind's warnings and progress to a writer, and drops its debug output.
type logger struct {
	mutex sync.Mutex
	out   io.Writer
}

func (l *logger) Info(message string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	_, _ = fmt.Fprintln(l.out, strings.TrimRight(message, "\n"))
}

func (l *logger) Infof(format string, args ...any)  { l.Info(fmt.Sprintf(format, args...)) }
func (l *logger) Warn(message string)               { l.Info(message) }
func (l *logger) Warnf(format string, args ...any)  { l.Infof(format, args...) }
func (l *logger) Error(message string)              { l.Info(message) }
func (l *logger) Errorf(format string, args ...any) { l.Infof(format, args...) }
func (l *logger) Enabled() bool                     { return true }

func (l *logger) V(level log.Level) log.InfoLogger {
	if level > 0 {
		return log.NoopInfoLogger{}
	}
	return l
}
