package utility

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func (c *call) misuse(err error) error {
	if errors.Is(err, errUnsupported) {
		return err
	}
	c.report(err)
	return exitStatus(2)
}

func test(c *call) error {
	args := c.operands
	if c.name == "[" {
		if len(args) == 0 || args[len(args)-1] != "]" {
			return c.misuse(errors.New("missing ]"))
		}
		args = args[:len(args)-1]
	}
	holds, err := c.holds(args)
	switch {
	case err != nil:
		return c.misuse(err)
	case holds:
		return nil
	}
	return exitStatus(1)
}

// relation reports whether op accepts the result of a comparison, and whether it is an operator at all.
func relation(op string, order int) (holds, known bool) {
	switch op {
	case "=", "==", "-eq":
		return order == 0, true
	case "!=", "-ne":
		return order != 0, true
	case "<", "-lt":
		return order < 0, true
	case "<=", "-le":
		return order <= 0, true
	case ">", "-gt":
		return order > 0, true
	case ">=", "-ge":
		return order >= 0, true
	}
	return false, false
}

func integers(a, b string) (x, y int64, err error) {
	x, badX := strconv.ParseInt(strings.TrimSpace(a), 10, 64)
	y, badY := strconv.ParseInt(strings.TrimSpace(b), 10, 64)
	if badX != nil || badY != nil {
		return 0, 0, fmt.Errorf("bad number in '%s' and '%s'", a, b)
	}
	return x, y, nil
}

// splitAt finds the last of the operators outside parentheses, with an operand on each side, or returns -1.
func splitAt(args []string, operators ...string) int {
	depth := 0
	for i := len(args) - 1; i > 0; i-- {
		switch {
		case args[i] == ")":
			depth++
		case args[i] == "(":
			depth--
		case depth == 0 && i < len(args)-1 && slices.Contains(operators, args[i]):
			return i
		}
	}
	return -1
}

func parenthesised(args []string) bool {
	return len(args) > 2 && args[0] == "(" && args[len(args)-1] == ")"
}

func (c *call) holds(args []string) (bool, error) {
	if len(args) < 2 {
		return len(args) == 1 && args[0] != "", nil
	}
	if holds, known := relation(args[1], strings.Compare(args[0], args[len(args)-1])); known && len(args) == 3 {
		if args[1][0] != '-' {
			return holds, nil
		}
		x, y, err := integers(args[0], args[2])
		holds, _ = relation(args[1], cmp.Compare(x, y))
		return holds, err
	}
	for _, op := range []string{"-o", "-a"} {
		if i := splitAt(args, op); i > 0 {
			left, badLeft := c.holds(args[:i])
			right, badRight := c.holds(args[i+1:])
			return left && right || op == "-o" && (left || right), cmp.Or(badLeft, badRight)
		}
	}
	switch {
	case args[0] == "!":
		holds, err := c.holds(args[1:])
		return !holds, err
	case parenthesised(args):
		return c.holds(args[1 : len(args)-1])
	case len(args) == 2:
		return c.unary(args[0], args[1])
	case slices.Contains([]string{"-nt", "-ot", "-ef"}, args[1]):
		return false, errUnsupported
	}
	return false, fmt.Errorf("%s: unknown operand", args[1])
}

func (c *call) unary(op, operand string) (bool, error) {
	node, err := c.FS.Stat(c.Abs(operand))
	exists := err == nil && operand != ""
	if err != nil && len(op) == 2 && strings.Contains("erwxfdsp", op[1:]) && c.MayExist(operand) {
		c.Assume("%s does not exist when it is tested", c.Abs(operand))
	}
	switch op {
	case "-n":
		return operand != "", nil
	case "-z":
		return operand == "", nil
	case "-e", "-r", "-w":
		return exists, nil
	case "-x":
		return exists && !node.Inert, nil
	case "-f":
		return exists && !node.IsDir() && !node.Pipe, nil
	case "-p":
		return exists && node.Pipe, nil
	case "-d":
		return exists && node.IsDir(), nil
	case "-s":
		return exists && (node.IsDir() || len(node.Data()) > 0), nil
	case "-L", "-h", "-S", "-b", "-c", "-t":
		return false, nil
	}
	return false, fmt.Errorf("%s: unknown operand", operand)
}

func expr(c *call) error {
	value, err := evaluate(c.operands)
	if err != nil {
		return c.misuse(err)
	}
	if c.print(value, "\n"); value == "" || value == "0" {
		return exitStatus(1)
	}
	return nil
}

func evaluate(args []string) (string, error) {
	for _, level := range [][]string{{"|"}, {"&"}, {"=", "==", "!=", "<", "<=", ">", ">="}, {"+", "-"}, {"*", "/", "%"}} {
		if i := splitAt(args, level...); i > 0 {
			left, badLeft := evaluate(args[:i])
			right, badRight := evaluate(args[i+1:])
			if err := cmp.Or(badLeft, badRight); err != nil {
				return "", err
			}
			return apply(left, args[i], right)
		}
	}
	switch {
	case len(args) == 1:
		return args[0], nil
	case parenthesised(args):
		return evaluate(args[1 : len(args)-1])
	case len(args) == 2 && args[0] == "length":
		return strconv.Itoa(len(args[1])), nil
	case len(args) > 2 && (args[1] == ":" || slices.Contains([]string{"match", "substr", "index"}, args[0])):
		return "", errUnsupported
	}
	return "", errors.New("syntax error")
}

func apply(left, op, right string) (string, error) {
	null := func(value string) bool { return value == "" || value == "0" }
	x, y, notNumbers := integers(left, right)
	order := cmp.Compare(x, y)
	if notNumbers != nil {
		order = strings.Compare(left, right)
	}
	switch holds, compares := relation(op, order); {
	case holds:
		return "1", nil
	case compares, op == "&" && (null(left) || null(right)):
		return "0", nil
	case op == "|" && null(left):
		return right, nil
	case op == "|" || op == "&":
		return left, nil
	case notNumbers != nil:
		return "", notNumbers
	case op == "+":
		x += y
	case op == "-":
		x -= y
	case op == "*":
		x *= y
	case y == 0:
		return "", errors.New("division by zero")
	case op == "/":
		x /= y
	default:
		x %= y
	}
	return strconv.FormatInt(x, 10), nil
}
