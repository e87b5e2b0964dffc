package perturb

import (
	"regexp"
	"slices"
)

func negated(claim string) string { return "not (" + claim + ")" }

func (b *bench) claims(list place) {
	for _, at := range list.parts() {
		b.try("claim: negated", at, negated(at.text()))
		b.misspell(at)
	}
}

// either negates all that was seen at once, as one true alternative is enough.
func (b *bench) either(all place) {
	b.try("either: negated", all, all.edited(func(alternatives mapping) {
		for _, at := range all.parts() {
			if slices.Contains(b.unchanged.Seen, at.key) {
				alternatives[at.key] = negated(at.text())
			}
		}
	}))
	for _, at := range all.parts() {
		b.misspell(at)
	}
}

// words finds an address, a phase or type, any other text, and a field. Other text is matched only to be passed over.
var words = regexp.MustCompile(`(?:node|pods?|podExists)\("([^"]+)"\)|"(Pending|Running|Succeeded|Failed|Error|Skipped|Omitted|Suspend|Steps)"|"[^"]*"|\.([a-z]\w*)`)

// misspell makes each slip that would leave a part of a claim nil, or never equal.
func (b *bench) misspell(at place) {
	claim := at.text()
	for _, match := range words.FindAllStringSubmatchIndex(claim, -1) {
		for group, slip := range []struct{ kind, added string }{{"address", typo}, {"phase or type", "x"}, {"field", "x"}} {
			if end := match[2*group+3]; end >= 0 {
				b.try("claim: misspelt "+slip.kind, at, claim[:end]+slip.added+claim[end:])
			}
		}
	}
}
