package scenario

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
)

func (c *checker) checkStore(at format.Document) {
	if c.Store == nil {
		return
	}
	for _, key := range slices.Sorted(maps.Keys(c.Store.Objects)) {
		if key == "" || strings.HasPrefix(key, "/") || NamesStore(key) {
			c.fail(at.At("objects", key), "write a key as it goes on after %s/", S3Prefix)
		}
		c.checkContent(c.Store.Objects[key], at.At("objects", key))
	}
	for _, path := range slices.Sorted(maps.Keys(c.Store.Answers)) {
		answers := c.Store.Answers[path]
		if !strings.HasPrefix(path, "/") || strings.Contains(path, "?") || len(answers) == 0 {
			c.fail(at.At("answers", path), "a path starts with a slash, has no query, and needs at least one answer")
		}
		for i, answer := range answers {
			item := at.At("answers", path).Item(i)
			c.checkContent(answer.Content, item)
			if answer.Status != 0 && (answer.Status < 200 || answer.Status > 599) || answer.Times < 0 || answer.Delay < 0 || answer.Pause < 0 {
				c.fail(item, "an answer's status is from 200 to 599, and its times, delay and pause cannot be negative")
			}
		}
	}
}

func (c *checker) checkContent(content Content, at format.Document) {
	if content.Archive != "" {
		oneOf(c, content.Archive, at, "archive", TGZ, Tar, Zip)
	}
	if content.Archive == "" && len(content.Files) > 0 || content.Archive != "" && content.Text != "" {
		c.fail(at, "give either `text`, or `archive` and its `files`")
	}
}

func (c *checker) checkStoreFault(fault *StoreFault, at format.Document) {
	oneOf(c, fault.Do, at, "do", FailRequest, HoldRequest)
	oneOf(c, fault.Verb, at, "verb", history.StorePut, history.StoreGet, history.StoreList, history.StoreDelete, history.StoreHTTP)
	switch {
	case fault.Times < 0:
		c.fail(at.At("times"), "times cannot be negative")
	case fault.Status != 0 && (fault.Do != FailRequest || fault.Status < 400 || fault.Status > 599):
		c.fail(at.At("status"), "status is for `fail`, and is from 400 to 599")
	case NamesStore(fault.Key):
		c.fail(at.At("key"), "key takes no variable: write what comes after it")
	}
}

var storeVariable = regexp.MustCompile(`\$\{(s3|http)\.\w*\}`)

// checkStoreNames finds a misspelt variable, and a location in the harness's store without keys.
// Given none, a client would look for credentials on the machine, or ask a cloud's metadata service.
func (l linter) checkStoreNames(value any, at format.Document) {
	visit(value, "", func(_ string, parent map[string]any, key string) {
		text, _ := parent[key].(string)
		for _, variable := range storeVariable.FindAllString(text, -1) {
			if !slices.Contains(storeVariables, variable) {
				l.problems.At(at, "unknown variable %s%s", variable, format.Suggest(variable, storeVariables))
			}
		}
		var repository map[string]any
		if key == "endpoint" && text == S3Endpoint && (parent["accessKeySecret"] == nil || parent["secretKeySecret"] == nil) {
			l.problems.At(at, "a location at %s needs accessKeySecret and secretKeySecret, from the Secret %s", S3Endpoint, StoreSecret)
		} else if strings.Contains(text, S3Endpoint) && yaml.Unmarshal([]byte(text), &repository) == nil {
			l.checkStoreNames(repository, at)
		}
	})
}
