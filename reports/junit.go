package reports

import (
	"encoding/xml"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/judge"
)

type junitCounts struct {
	Name     string  `xml:"name,attr"`
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Time     float64 `xml:"time,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	// Skipped is no attribute of <testsuites> in the schema of Jenkins' xUnit.
	Skipped    int             `xml:"skipped,attr"`
	Timestamp  string          `xml:"timestamp,attr"`
	Properties []junitProperty `xml:"properties>property"`
	Cases      []junitCase     `xml:"testcase"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type junitCase struct {
	Name      string       `xml:"name,attr"`
	Classname string       `xml:"classname,attr"`
	Time      float64      `xml:"time,attr"`
	Failure   *junitDetail `xml:"failure"`
	Error     *junitDetail `xml:"error"`
	Skipped   *junitDetail `xml:"skipped"`
}

type junitDetail struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// junit shows an inconclusive scenario as an error, and a known failure as skipped, so that CI agrees with the exit status.
func (r *Report) junit() ([]byte, error) {
	suite := junitSuite{Timestamp: r.StartedAt.UTC().Format(time.RFC3339)}
	suite.Name, suite.Tests, suite.Time = r.Heading(), len(r.Scenarios), r.DurationSeconds
	for _, fact := range append(r.facts(), []string{"Result", r.verdict()}) {
		suite.Properties = append(suite.Properties, junitProperty{Name: fact[0], Value: fact[1]})
	}
	for _, s := range r.Scenarios {
		testCase := junitCase{Name: s.ID, Classname: s.junitClass(), Time: s.DurationSeconds}
		detail := &junitDetail{Message: s.State() + ": " + s.Gist(), Text: s.details()}
		switch {
		case s.Unexpected():
			testCase.Failure = detail
			suite.Failures++
		case s.Outcome == judge.Inconclusive:
			testCase.Error = detail
			suite.Errors++
		case s.Outcome != judge.Passed:
			testCase.Skipped = detail
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, testCase)
	}
	encoded, err := xml.MarshalIndent(junitSuites{junitCounts: suite.junitCounts, Suite: suite}, "", "  ")
	return []byte(xml.Header + string(encoded) + "\n"), err
}

func (s Scenario) junitClass() string {
	class := "wfconform"
	if s.Added {
		class = "added"
	}
	return strings.TrimSuffix(class+"."+s.area(), ".")
}
