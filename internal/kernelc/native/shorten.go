package native

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	mnemonic      = regexp.MustCompile(`^\t([A-Z][\w.]+)[ (]`)
	pooledOperand = regexp.MustCompile(`pool<>\+(\d+)\(SB\)`)
	sharedOperand = regexp.MustCompile(`\b(isomath_\w+)\+(\d+)\(SB\)`)
)

// Shorten returns assembly that means the same in half the space. Macros at
// the top stand for the instructions and the operands that come up often.
func Shorten(text []byte) []byte {
	var macros strings.Builder
	if pooledOperand.Match(text) {
		macros.WriteString("#define C(at) pool<>+(8*at)(SB)\n")
		text = pooledOperand.ReplaceAllFunc(text, func(operand []byte) []byte {
			at, _ := strconv.Atoi(string(pooledOperand.FindSubmatch(operand)[1]))
			return fmt.Appendf(nil, "C(%d)", at/8)
		})
	}
	symbols := map[string]string{}
	text = sharedOperand.ReplaceAllFunc(text, func(operand []byte) []byte {
		parts := sharedOperand.FindStringSubmatch(string(operand))
		if symbols[parts[1]] == "" {
			symbols[parts[1]] = fmt.Sprint("T", len(symbols))
			fmt.Fprintf(&macros, "#define %s(at) %s+(at)(SB)\n", symbols[parts[1]], parts[1])
		}
		return fmt.Appendf(nil, "%s(%s)", symbols[parts[1]], parts[2])
	})

	// go vet reads the lines that name an argument, so they stay as they are.
	nameOf := func(line string) string {
		if m := mnemonic.FindStringSubmatch(line); m != nil && !strings.Contains(line, "(FP)") {
			return m[1]
		}
		return ""
	}
	lines, uses := strings.SplitAfter(string(text), "\n"), map[string]int{}
	for _, line := range lines {
		uses[nameOf(line)]++
	}
	aliases := map[string]string{}
	for _, name := range slices.SortedFunc(maps.Keys(uses), func(a, b string) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) }) {
		if alias := aliasFor(len(aliases)); uses[name]*(len(name)-len(alias)) > len("#define  \n"+alias+name) {
			aliases[name] = alias
			fmt.Fprintf(&macros, "#define %s %s\n", alias, name)
		}
	}

	var out bytes.Buffer
	for _, line := range lines {
		if strings.HasPrefix(line, "TEXT") {
			out.WriteString(macros.String())
			macros.Reset()
		}
		if name := nameOf(line); name != "" {
			line = cmp.Or(aliases[name], name) + strings.ReplaceAll(line[1+len(name):], ", ", ",")
		}
		out.WriteString(strings.TrimPrefix(line, "\t"))
	}
	return out.Bytes()
}

// aliasFor returns the ith short name. None is a register, an argument or a macro's parameter.
func aliasFor(i int) string {
	const letters = "befhjklopqsuvwxyz"
	if i < len(letters) {
		return letters[i : i+1]
	}
	return aliasFor(i/len(letters)-1) + aliasFor(i%len(letters))
}
