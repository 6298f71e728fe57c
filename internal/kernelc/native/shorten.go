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
	sharedOperand = regexp.MustCompile(`\b(isomath_\w+)\+(\d+)\(SB\)`)
)

// Shorten rewrites a package's assembly files to mean the same in half the space. They then include
// the named header, whose content it returns: macros for the instructions and the data that come up often.
func Shorten(files map[string][]byte, header string) []byte {
	// go vet reads the lines that name an argument, so they stay as they are.
	nameOf := func(line string) string {
		if m := mnemonic.FindStringSubmatch(line); m != nil && !strings.Contains(line, "(FP)") {
			return m[1]
		}
		return ""
	}
	instructions, symbols := map[string]int{}, map[string]int{}
	for _, text := range files {
		for line := range strings.Lines(string(text)) {
			instructions[nameOf(line)]++
			if m := sharedOperand.FindStringSubmatch(line); m != nil {
				symbols[m[1]]++
			}
		}
	}
	var macros bytes.Buffer
	aliases := map[string]string{}
	for _, name := range commonestFirst(instructions) {
		if alias := aliasFor(len(aliases)); instructions[name]*(len(name)-len(alias)) > len("#define  \n"+alias+name) {
			aliases[name] = alias
			fmt.Fprintf(&macros, "#define %s %s\n", alias, name)
		}
	}
	for i, symbol := range commonestFirst(symbols) {
		aliases[symbol] = fmt.Sprint("T", i)
		if i < 2 {
			aliases[symbol] = "CE"[i : i+1] // mostly the two pools
		}
		fmt.Fprintf(&macros, "#define %s(at) %s+(%d*at)(SB)\n", aliases[symbol], symbol, PoolBytes)
	}

	for name, text := range files {
		var out bytes.Buffer
		for line := range strings.Lines(string(text)) {
			if m := sharedOperand.FindStringSubmatch(line); m != nil {
				at, _ := strconv.Atoi(m[2])
				line = strings.Replace(line, m[0], fmt.Sprintf("%s(%d)", aliases[m[1]], at/PoolBytes), 1)
			}
			if name := nameOf(line); name != "" {
				line = cmp.Or(aliases[name], name) + strings.ReplaceAll(line[1+len(name):], ", ", ",")
			}
			out.WriteString(strings.TrimPrefix(line, "\t"))
		}
		files[name] = bytes.Replace(out.Bytes(), []byte("\nTEXT"), fmt.Appendf(nil, "#include %q\n\nTEXT", header), 1)
	}
	return macros.Bytes()
}

func commonestFirst(uses map[string]int) []string {
	return slices.SortedFunc(maps.Keys(uses), func(a, b string) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) })
}

// aliasFor returns the ith short name. None is a register, an argument or a macro's parameter.
func aliasFor(i int) string {
	const letters = "befhjklopqsuvwxyz"
	if i < len(letters) {
		return letters[i : i+1]
	}
	return aliasFor(i/len(letters)-1) + aliasFor(i%len(letters))
}
