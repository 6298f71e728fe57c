package opencl

import (
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"github.com/isomath/isomath/opencl/src"
)

var includeLine = regexp.MustCompile(`^\s*#\s*include\s*["<]([^">]+)[">]`)

// expand pastes the library's files into source where it includes them, each
// once. A driver can read only from disk, and these files are embedded. Other
// includes are left to the driver, and a build log's line numbers stay those of each file.
func expand(source string) string {
	var b strings.Builder
	seen := map[string]bool{}
	var paste func(name, text string)
	paste = func(name, text string) {
		fmt.Fprintf(&b, "#line 1 %q\n", name)
		number := 1
		for line := range strings.Lines(text) {
			number++
			var included []byte
			if strings.Contains(line, "include") {
				if match := includeLine.FindStringSubmatch(line); match != nil {
					if included, _ = fs.ReadFile(src.Files, match[1]); included != nil && !seen[match[1]] {
						seen[match[1]] = true
						paste(match[1], string(included))
					}
				}
			}
			if included == nil {
				b.WriteString(line)
			} else {
				fmt.Fprintf(&b, "#line %d %q\n", number, name)
			}
		}
	}
	paste("source", strings.TrimPrefix(source, "\ufeff"))
	return b.String()
}

var pastedPlace = regexp.MustCompile(`<kernel>:(\d+):`)

// relocate gives a build log the places that expand's #line directives name. NVIDIA's compiler ignores them.
func relocate(log, expanded string) string {
	places := []string{""}
	name, number := "source", 1
	for line := range strings.Lines(expanded) {
		places = append(places, fmt.Sprintf("%s:%d:", name, number))
		if number++; strings.HasPrefix(line, "#line ") {
			_, _ = fmt.Sscanf(line, "#line %d %q", &number, &name) // a user's own may name no file
		}
	}
	return pastedPlace.ReplaceAllStringFunc(log, func(place string) string {
		if n, err := strconv.Atoi(pastedPlace.FindStringSubmatch(place)[1]); err == nil && n < len(places) {
			return places[n]
		}
		return place
	})
}
