// Package docs_test checks the manual and the other Markdown files of the repository.
package docs_test

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// page holds where a Markdown file's links lead, and the anchors of its headings.
type page struct{ links, anchors []string }

func parse(source []byte) (page, error) {
	var p page
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	err := ast.Walk(markdown.Parser().Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.Heading:
			id, _ := node.AttributeString("id")
			p.anchors = append(p.anchors, fmt.Sprintf("%s", id))
		}
		return ast.WalkContinue, nil
	})
	return p, err
}

// readPages parses each Markdown file outside the hidden folders.
func readPages(root fs.FS) (map[string]page, error) {
	pages := map[string]page{}
	return pages, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir() || path.Ext(name) != ".md":
			return nil
		}
		source, err := fs.ReadFile(root, name)
		if err == nil {
			pages[name], err = parse(source)
		}
		return err
	})
}

// brokenLinks lists the relative links that lead to no file, or to no heading.
func brokenLinks(t *testing.T, root fs.FS) []string {
	pages, err := readPages(root)
	if err != nil {
		t.Fatal(err)
	}
	var broken []string
	for name, p := range pages {
		for _, link := range p.links {
			file, anchor, _ := strings.Cut(link, "#")
			if strings.Contains(file, ":") {
				continue
			}
			target := name
			if file != "" {
				target = path.Join(path.Dir(name), file)
			}
			if _, err := fs.Stat(root, target); err != nil || anchor != "" && !slices.Contains(pages[target].anchors, anchor) {
				broken = append(broken, name+": "+link)
			}
		}
	}
	slices.Sort(broken)
	return broken
}

func TestEveryRelativeLinkResolves(t *testing.T) {
	for _, broken := range brokenLinks(t, os.DirFS("..")) {
		t.Errorf("%s leads nowhere", broken)
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	got := brokenLinks(t, fstest.MapFS{
		"a.md":   {Data: []byte("[1](d/b.md#is-it-right) [2](d/b.md#comment) [3](gone.md) [4](https://example.com) `x[0](1)`")},
		"d/b.md": {Data: []byte("## Is `it` right?\n\n```sh\n# comment\n```\n[5](../a.md) [6](#is-it-right) [7](#gone)")},
	})
	if want := []string{"a.md: d/b.md#comment", "a.md: gone.md", "d/b.md: #gone"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
