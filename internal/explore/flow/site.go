package flow

import (
	"regexp"
	"slices"
	"strings"
)

// Site is a call and its place in a case.
type Site struct {
	*Call
	// Parent calls the template in whose scope the call is written. It is nil for the root and for the workflow's hooks.
	Parent *Site
	// Subject is what a hook watches. It is nil for any other call.
	Subject *Site
}

// Sites lists all calls, the root first and each before what lies in it.
func (c *Case) Sites() []*Site { return (&Site{Call: c.Root}).appendTo(nil) }

func (s *Site) appendTo(sites []*Site) []*Site {
	sites = append(sites, s)
	for _, call := range s.Template.Calls {
		sites = (&Site{Call: call, Parent: s}).appendTo(sites)
	}
	for _, hook := range s.Hooks {
		sites = (&Site{Call: hook, Parent: s.Parent, Subject: s}).appendTo(sites)
	}
	return sites
}

// IsStep reports a step or a task.
func (s *Site) IsStep() bool { return s.Parent != nil && s.Subject == nil }

// IsTask reports a task of a DAG.
func (s *Site) IsTask() bool { return s.IsStep() && s.Parent.Template.Kind == DAG }

// Path names the site, and stays the same when others are removed.
func (s *Site) Path() string {
	if s.Subject != nil {
		return s.Subject.Name + "/" + s.Name
	}
	return s.Name
}

// Inside reports whether the call, or one around it, passes a test.
func (s *Site) Inside(test func(*Site) bool) bool {
	return s != nil && (test(s) || s.Parent.Inside(test))
}

// Earlier lists the calls of a template that have surely ended when one of them starts.
func (t *Template) Earlier(call *Call) []*Call {
	index := slices.Index(t.Calls, call)
	if t.Kind == Steps {
		for index > 0 && t.Calls[index].Parallel {
			index--
		}
		return t.Calls[:max(index, 0):max(index, 0)]
	}
	var earlier []*Call
	for _, other := range t.Calls[:max(index, 0)] {
		if call.DependsOn(other) {
			earlier = append(append(earlier, t.Earlier(other)...), other)
		}
	}
	return earlier
}

// DependsOn reports whether a task names another as a dependency.
func (c *Call) DependsOn(other *Call) bool {
	return slices.Contains(c.Dependencies, other.Name) || slices.Contains(strings.FieldsFunc(c.Depends, isOperator), other.Name)
}

func isOperator(char rune) bool { return strings.ContainsRune(" .&|!()", char) }

// Remove takes a step or a task out. What depended on it takes over its dependencies.
func (t *Template) Remove(call *Call) {
	index := slices.Index(t.Calls, call)
	if index < 0 {
		return
	}
	t.Calls = slices.Delete(t.Calls, index, index+1)
	if index < len(t.Calls) && !call.Parallel {
		t.Calls[index].Parallel = false
	}
	for _, other := range t.Calls {
		if !other.DependsOn(call) {
			continue
		}
		other.Depends = call.Depends
		other.Dependencies = slices.DeleteFunc(other.Dependencies, func(name string) bool { return name == call.Name })
		if other.Dependencies = append(other.Dependencies, call.Dependencies...); len(other.Dependencies) == 0 {
			other.Dependencies = nil
		}
	}
}

// IsWhole reports whether a case that was read has every part that the code counts on.
func (c *Case) IsWhole() bool {
	return c != nil && !absentEntry.MatchString(Text(c)) &&
		!slices.ContainsFunc(c.Sites(), func(s *Site) bool { return s.Template.Nests() == (len(s.Template.Calls) == 0) })
}

// absentEntry finds a nil pointer in a case's JSON. All that may be nil is left out of it, and no drawn list has a null.
var absentEntry = regexp.MustCompile(`(":|[\[,])null[,\]}]`)

// ReactsToErrors reports a case in which something may tell a template that is Error from one that is Failed.
func (c *Case) ReactsToErrors() bool {
	nested := slices.ContainsFunc(c.Sites(), func(s *Site) bool { return s.Call != c.Root && s.Template.Nests() })
	return nested || c.Root.Hooks != nil || strings.Contains(Text(c), "Strategy")
}

// MayFail reports a case with a pod that may not succeed. Such a failure would hide that an engine runs an invalid spec.
func (c *Case) MayFail() bool {
	text := Text(c)
	return slices.ContainsFunc([]string{`"ending"`, Fails, MissingFile, `"takes"`, `"operation"`, `"request"`, `"listing"`}, func(word string) bool {
		return strings.Contains(text, word)
	})
}
