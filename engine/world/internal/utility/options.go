package utility

import (
	"fmt"
	"strings"
)

func (c *call) parse(options string, args []string) error {
	if options == verbatim {
		c.operands = args
		return nil
	}
	c.flags = map[rune][]string{}
	for len(args) > 0 {
		arg := args[0]
		numeric := len(arg) > 1 && arg[0] == '-' && arg[1] >= '0' && arg[1] <= '9'
		switch {
		case arg == "--":
			c.operands = append(c.operands, args[1:]...)
			return nil
		case numeric && (c.name == "head" || c.name == "tail"):
			c.flags['n'], args = []string{arg[1:]}, args[1:]
		case len(arg) > 1 && arg[0] == '-' && (!numeric || c.name != "seq"):
			var err error
			if args, err = c.parseFlags(options, arg[1:], args[1:]); err != nil {
				return err
			}
		case strings.HasPrefix(options, "+"):
			c.operands = args
			return nil
		default:
			c.operands, args = append(c.operands, arg), args[1:]
		}
	}
	return nil
}

func (c *call) parseFlags(options, letters string, rest []string) ([]string, error) {
	for i, letter := range letters {
		switch {
		case !strings.ContainsRune(options, letter):
			return nil, errUnsupported
		case !strings.Contains(options, string(letter)+":"):
			c.flags[letter] = []string{""}
		case i+1 < len(letters):
			c.flags[letter] = append(c.flags[letter], letters[i+1:])
			return rest, nil
		case len(rest) == 0:
			return nil, fmt.Errorf("option -%c needs a value", letter)
		default:
			c.flags[letter] = append(c.flags[letter], rest[0])
			return rest[1:], nil
		}
	}
	return rest, nil
}

// has reports whether any of the options was given.
func (c *call) has(letters string) bool {
	return strings.ContainsFunc(letters, func(letter rune) bool { return c.flags[letter] != nil })
}

func (c *call) value(letter rune, otherwise string) string {
	if values := c.flags[letter]; values != nil {
		return values[len(values)-1]
	}
	return otherwise
}
