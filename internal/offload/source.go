package offload

import (
	"fmt"
	"io/fs"
	"strings"
)

// expand returns the named file with the files that it includes pasted in, each
// once. A driver can read only from disk, and these files are embedded.
func expand(files fs.FS, name string) (string, error) {
	var b strings.Builder
	seen := map[string]bool{}
	var paste func(name string) error
	paste = func(name string) error {
		if seen[name] {
			return nil
		}
		seen[name] = true
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		for line := range strings.Lines(string(text)) {
			var included string
			if !strings.HasPrefix(line, "#include") {
				b.WriteString(line)
			} else if _, err := fmt.Sscanf(line, "#include %q", &included); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			} else if err := paste(included); err != nil {
				return err
			}
		}
		return nil
	}
	err := paste(name)
	return b.String(), err
}
