package perturb

import (
	"errors"
	"maps"
	"regexp"

	"github.com/wfconform/wfconform/harness/scenario/claim"
)

// compile leaves an error where a perturbation would test the reader, not the judge.
func (p part) compile(text string, otherwise claim.Claim) claim.Claim {
	compiled, err := claim.New(text)
	if p.err = errors.Join(p.err, err); err != nil {
		return otherwise
	}
	return compiled
}

func (p part) negated(c claim.Claim) claim.Claim { return p.compile("not ("+c.String()+")", c) }

func (p part) claims(list []claim.Claim) {
	for i := range list {
		try(p, "claim: negated", &list[i], p.negated(list[i]))
		p.misspell(&list[i])
	}
}

// either negates all that was seen at once, as one true alternative is enough.
func (p part) either(all *map[string]claim.Claim) {
	negated := maps.Clone(*all)
	for _, name := range p.unchanged.Seen {
		if seen, isOwn := (*all)[name]; isOwn {
			negated[name] = p.negated(seen)
		}
	}
	if len(negated) > 0 {
		try(p, "either: negated", all, negated)
	}
	each(p, "either", *all, func(p part, _ string, alternative *claim.Claim) { p.misspell(alternative) })
}

// words finds an address, a phase or type, any other text, and a field. Other text is matched only to be passed over.
var words = regexp.MustCompile(`(?:node|pods?|podExists)\("([^"]+)"\)|"(Pending|Running|Succeeded|Failed|Error|Skipped|Omitted|Suspend|Steps)"|"[^"]*"|\.([a-z]\w*)`)

var objectNames = regexp.MustCompile(`(?:objects?|everMade)\("[^"]+", *"([^"]+)"\)`)

// misspell makes each slip that would leave a part of a claim nil, or never equal.
func (p part) misspell(place *claim.Claim) {
	text := place.String()
	for _, match := range objectNames.FindAllStringSubmatchIndex(text, -1) {
		try(p, "claim: misspelt object", place, p.compile(text[:match[3]]+typo+text[match[3]:], *place))
	}
	for _, match := range words.FindAllStringSubmatchIndex(text, -1) {
		for group, slip := range []struct{ kind, added string }{{"address", typo}, {"phase or type", "x"}, {"field", "x"}} {
			if end := match[2*group+3]; end >= 0 {
				try(p, "claim: misspelt "+slip.kind, place, p.compile(text[:end]+slip.added+text[end:], *place))
			}
		}
	}
}
